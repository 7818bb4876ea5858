-- One row per event: its story, and its place by how surprising its number of independent voices is.
{% from 'macros/surprise.sql' import surprise, exact %}
with by_author as (
    select cluster, sum(weight) as weight
    from {{ ref('members') }}
    join {{ ref('post_words') }} using (post)
    group by cluster, coalesce(author, post)
),

voices as (
    select cluster, sum({{ exact('least(weight, 1 + ln(greatest(weight, 1)))') }}) as voices
    from by_author
    group by cluster
),

usual as (
    select cluster, least(sum({{ exact('weight * expected / frequency') }}) / sum(weight), 1) as share
    from {{ ref('cluster_keywords') }}
    group by cluster
),

scored as (
    select cluster, story, round({{ surprise('voices', 'voices * greatest(share, 0.01)') }}, 6) as score
    from voices
    join usual using (cluster)
    join {{ ref('event_stories') }} using (cluster)
)

select *, row_number() over (order by score desc, cluster) as place
from scored
