-- One row per pair of groups that may merge: how alike their words are, times how alike their times are.
{# The Bhattacharyya overlap of two bell curves that are each at least `least` blocks wide. #}
{% macro coincidence(least) -%}
{% set a %}greatest(left_spread, {{ least }}){% endset %}
{% set b %}greatest(right_spread, {{ least }}){% endset %}
{% set both %}(pow({{ a }}, 2) + pow({{ b }}, 2)){% endset %}
sqrt(2 * {{ a }} * {{ b }} / {{ both }}) * exp(-pow(gap, 2) / (4 * {{ both }}))
{%- endmacro %}
with compared as (
    select
        left_id,
        right_id,
        overlap,
        -- Groups with the same words that follow on from each other are one long event.
        greatest(abs(a.middle - b.middle) - pow(overlap, 6) * (a.late - a.early + b.late - b.early) / 2, 0) as gap,
        (a.late - a.early) / 2 as left_spread,
        (b.late - b.early) / 2 as right_spread,
        least(a.posts, b.posts) as fewer,
        case
            when a.posts < b.posts then (a.reposts + 1) / (a.posts * b.reposts / b.posts + 1)
            else (b.reposts + 1) / (b.posts * a.reposts / a.posts + 1)
        end as relative_reposts,
        greatest(a.posts, b.posts) as more
    from {{ ref('group_overlaps') }}
    join {{ ref('group_spans') }} as a on a.item = left_id
    join {{ ref('group_spans') }} as b on b.item = right_id
),

scored as materialized (
    select
        left_id,
        right_id,
        overlap * {{ coincidence('$least_spread') }}
        -- A handful of posts cannot show that they are about something else.
        * (1 + 5 / fewer)
        {% if level == 'event' %}
        -- Two sharp bursts at the same moment are seldom chance. Sharp is an hour, and less in short blocks.
        * (1 + 5 * {{ coincidence(0.02) }} / (1 + 10 * sqrt(least($block_seconds / 43200, 1)) * greatest(left_spread, right_spread)))
        {% else %}
        -- A small event beside a large one is likelier to be part of its story than a second large one is.
        * (1 + 2 * pow((more - fewer) / (more + fewer), 2))
        -- Unless it is reposted far less than the large one: job adverts and check-ins merely name the same town.
        * least(3 * relative_reposts, 1)
        {% endif %}
        as similarity
    from compared
),

-- An average is never above its highest pair, so a group with no pair above the cut stays as it is.
mergeable as (
    select left_id as item from scored where similarity > $cut
    union
    select right_id from scored where similarity > $cut
)

select left_id, right_id, round(similarity, 6) as similarity
from scored
where similarity > $cut / 4 and left_id in (select item from mergeable) and right_id in (select item from mergeable)
