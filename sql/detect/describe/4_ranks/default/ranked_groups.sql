-- One row per event: its story, and its place by the voices that its usual rates do not explain. Pasted text, unless it is reposted,
-- counts for less. So do posts that share only hashtags, anniversaries and greetings, and what crept up rather than broke.
{% set ranks = tuning.ranks %}
with occasions as (
    select group_id, avg(regexp_matches(text, $observing)::integer) as occasion_share from {{ ref('typical_texts') }} group by group_id
),

scored as (
    select
        group_id,
        story,
        round(
            voices * pow(1 - least(usual_share, 1), {{ ranks.novelty_power }})
            * (repost_share + (1 - repost_share) / (1 + pow(coalesce(sameness, 0) / {{ ranks.pasted_sameness }}, {{ ranks.pasted_power }})))
            * (1 - {{ ranks.tag_discount }} * pow(least(coalesce(tag_share, 0), 1), {{ ranks.tag_power }}))
            * (1 - {{ ranks.occasion_discount }} * coalesce(occasion_share, 0))
            * ({{ ranks.slow_worth }} / sqrt($file_days) + suddenness + busiest_share),
            6
        ) as score
    from {{ ref('voices') }}
    join {{ ref('usual_shares') }} using (group_id)
    join {{ ref('onsets') }} using (group_id)
    join {{ ref('story_members') }} using (group_id)
    left join {{ ref('sameness') }} using (group_id)
    left join {{ ref('tag_shares') }} using (group_id)
    left join occasions using (group_id)
)

select *, row_number() over (order by score desc, group_id) as place
from scored
