-- One row per group that is an event. One of its terms must burst by more than chance; it helps if its posts are close within their days.
-- They must also be close within the file, or else be a good part of it: what is small and steady is chatter.
{% import 'macros/blocks.sql' as blocks with context %}
{% set events = tuning.events %}
{# 68% of a group's posts lie between `early` and `late`. This is the surprise of each, if only `share` of other posts do. #}
{% macro closeness(share) -%}
(0.68 * ln(0.68 / least({{ share }}, 0.68)) + 0.32 * ln(0.32 / (1 - least({{ share }}, 0.68))))
{%- endmacro %}
with widened as (
    select group_id, posts, (early - {{ tuning.merge.moment_hours }} * $pace) * 60 as first_minute, (late + {{ tuning.merge.moment_hours }} * $pace) * 60 as last_minute
    from {{ ref('settled_spans') }}
),

its_days as (
    select group_id, sum(post_count) as day_posts
    from widened
    join {{ ref('day_checksums') }} on day between {{ blocks.day_at('first_minute * 60') }} and {{ blocks.day_at('last_minute * 60') }}
    group by group_id
),

timed as (
    select group_id, widened.posts, day_posts, ending.posts_so_far - coalesce(before.posts_so_far, 0) as posts_then
    from widened
    join its_days using (group_id)
    asof join {{ ref('running_minutes') }} as ending on last_minute + 1e-6 >= ending.minute
    asof left join {{ ref('running_minutes') }} as before on first_minute - 1 + 1e-6 >= before.minute
)

select group_id, usual_share
from {{ ref('group_surprises') }}
join timed using (group_id)
where surprise + {{ events.hours_surprise_share }} * (posts - {{ events.unsurprising_posts }}) * {{ closeness('posts_then / day_posts') }} > {{ events.least_surprise }}
    and posts * {{ closeness('posts_then / $all_posts') }} / {{ events.least_time_surprise }} + posts / $all_posts / {{ events.least_steady_share }} > 1
    -- With enough posts, even the ebb and flow of everyday talk is more than chance.
    and surprise / posts + {{ closeness('posts_then / $all_posts') }} > {{ events.least_surprise_a_post }}
