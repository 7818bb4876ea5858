-- One row per event: its story, and its place by how surprising its number of voices is.
-- Pasted text, unless it is reposted, and posts that share only hashtags count for less.
{% from 'macros/surprise.sql' import surprise %}
with scored as (
    select
        cluster,
        story,
        round(
            {{ surprise('voices', 'voices * greatest(usual_share, 0.05)') }}
            * (repost_share + (1 - repost_share) / (1 + pow(coalesce(sameness, 0) / 0.45, 6)))
            * (1 - 0.85 * pow(least(coalesce(tag_share, 0), 1), 3)),
            6
        ) as score
    from {{ ref('voices') }}
    join {{ ref('usual_shares') }} using (cluster)
    join {{ ref('event_stories') }} using (cluster)
    left join {{ ref('sameness') }} using (cluster)
    left join {{ ref('tag_shares') }} using (cluster)
)

select *, row_number() over (order by score desc, cluster) as place
from scored
