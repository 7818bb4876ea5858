-- One row per pair of groups that may merge: how alike their terms are, times how alike their times are.
{% from 'macros/bursts.sql' import language_trust with context %}
{# The Bhattacharyya overlap of two bell curves that are each at least `hours` wide. #}
{% macro coincidence(hours) -%}
{% set a %}greatest(left_spread, {{ hours }} * $pace, $grain_hours / 2){% endset %}
{% set b %}greatest(right_spread, {{ hours }} * $pace, $grain_hours / 2){% endset %}
{% set both %}(pow({{ a }}, 2) + pow({{ b }}, 2)){% endset %}
sqrt(2 * {{ a }} * {{ b }} / {{ both }}) * exp(-pow(gap, 2) / (4 * {{ both }}))
{%- endmacro %}
{% set merge = tuning.merge %}
{% set moment %}{{ merge.moment_hours }} * $pace{% endset %}
with compared as (
    select
        left_id,
        right_id,
        overlap,
        a.middle - b.middle as gap,
        (a.late - a.early) / 2 as left_spread,
        (b.late - b.early) / 2 as right_spread,
        {% if level.is_event %}
        common_part,
        -- How far apart they began, in the time that the later one took to rise.
        abs(a.early - b.early) / (
            greatest(if(a.early > b.early, a.middle - a.early, b.middle - b.early), {{ moment }}, $grain_hours) + {{ moment }}
        ) as start_gap,
        {% else %}
        if((a.posts, a.dominance) > (b.posts, b.dominance), a.dominance, b.dominance) as dominance,
        {% endif %}
        least(a.posts, b.posts) as fewer,
        fewer / (fewer + {{ merge.sure_posts }}) as sureness
    from {{ inline('overlaps', terms=terms, spans=spans, level=level) }}
    join {{ spans }} as a on a.group_id = left_id
    join {{ spans }} as b on b.group_id = right_id
),

scored as materialized (
    select
        left_id,
        right_id,
        overlap * {{ coincidence('%s / $detail' % level.least_spread_hours) }}
        -- A handful of posts cannot show that they are about something else.
        * (1 + {{ level.handful }} / fewer)
        {% if level.is_event %}
        -- If each has more terms of its own than the two have in common, they are two happenings that share some words.
        * pow(least(common_part / {{ merge.least_common_part }} / $detail, 1), {{ merge.own_terms_power }} * sureness)
        -- Two sharp bursts at the same moment are seldom chance.
        * (
            1 + {{ merge.same_moment_bonus }} * {{ coincidence(merge.moment_hours) }}
            / (1 + greatest(left_spread, right_spread, $grain_hours / 2) / ({{ merge.sharp_hours }} * $pace))
        )
        -- A group that breaks out at a time of its own is news of its own.
        / (
            1 + {{ merge.own_start_doubt }} * sureness * pow(start_gap, 2) / (pow(start_gap, 2) + pow({{ merge.own_start_rises }}, 2))
        )
        {% else %}
        -- Like words say more on the same day or the next, or when the larger event has its days to itself.
        * ({{ merge.least_dominance }} + greatest({{ merge.next_day_bonus }} * {{ coincidence(24) }}, dominance))
        -- They say less where everyday words burst too.
        / (1 + {{ merge.short_file_doubt }} * {{ language_trust(tuning.events.language_days) }})
        {% endif %}
        as similarity
    from compared
),

-- An average is never above its highest pair, so a group with no pair above the cut stays as it is.
mergeable as (
    select unnest([left_id, right_id]) as group_id from scored where similarity > {{ level.cut }} * $detail
)

select left_id, right_id, round(similarity, 6) as similarity
from scored
where similarity > {{ level.cut * merge.least_similarity }} * $detail
    and left_id in (from mergeable) and right_id in (from mergeable)
