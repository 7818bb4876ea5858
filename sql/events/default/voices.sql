-- One row per event: how many independent voices it has, and the share of them that are reposts.
-- An author's further posts count for less and less.
{% from 'macros/surprise.sql' import exact %}
with by_author as (
    select cluster, sum(weight) as weight, sum(case when is_repost then weight else 0 end) as reposts
    from {{ ref('members') }}
    join {{ ref('post_words') }} using (post)
    group by cluster, coalesce(author, post)
)

select
    cluster,
    sum({{ exact('least(weight, 1 + ln(greatest(weight, 1)))') }}) as voices,
    sum(reposts) / sum(weight) as repost_share
from by_author
group by cluster
