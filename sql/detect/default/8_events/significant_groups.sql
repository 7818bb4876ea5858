-- One row per group that is an event. One of its terms must burst by more than chance, and more words give chance more tries.
-- Its posts must also come close together in time, or else be a good part of the file: what is small and steady is chatter.
{% from 'macros/surprise.sql' import surprise %}
{% set events = tuning.events %}
with bursting as (
    select
        group_id,
        max(
            least({{ surprise('weight', 'doubted') }}, {{ surprise('(uses + doubted)', 'doubted') }})
            - greatest({{ events.surprise_per_log_size }} * ln(era_words / {{ events.small_file_words }}), 0)
        ) filter (weight >= $min_rise * expected) as surprise,
        round(sum(uses * uses * salience * expected / weight) / sum(uses * uses * salience), 6) as usual_share
    from {{ ref('settled_bursts') }}
    join {{ ref('term_bursts') }} using (burst)
    group by group_id
),

-- 68% of a group's posts lie between `early` and `late`. This is the share of the whole file that does.
timed as (
    select group_id, spans.posts, least((ending.posts_so_far - opening.posts_so_far + opening.posts) / $all_posts, 0.68) as file_share
    from {{ ref('settled_spans') }} as spans
    asof join {{ ref('running_minutes') }} as opening on early * 60 + 1e-6 >= opening.minute
    asof join {{ ref('running_minutes') }} as ending on late * 60 + 1e-6 >= ending.minute
)

select group_id, usual_share
from bursting
join timed using (group_id)
where surprise > {{ events.least_surprise }}
    and posts * (0.68 * ln(0.68 / file_share) + 0.32 * ln(0.32 / (1 - file_share))) / {{ events.least_time_surprise }}
    + posts / $all_posts / {{ events.least_steady_share }} > 1
