-- One row per pair of groups that may merge: how alike their terms are, times how alike their times are.
{% from 'macros/bursts.sql' import language_trust with context %}
{# The Bhattacharyya overlap of two bell curves that are each at least `hours` wide. #}
{% macro coincidence(hours) -%}
{% set a %}greatest(left_spread, {{ hours }} * $pace, $grain_hours / 2){% endset %}
{% set b %}greatest(right_spread, {{ hours }} * $pace, $grain_hours / 2){% endset %}
{% set both %}(pow({{ a }}, 2) + pow({{ b }}, 2)){% endset %}
sqrt(2 * {{ a }} * {{ b }} / {{ both }}) * exp(-pow(gap, 2) / (4 * {{ both }}))
{%- endmacro %}
with compared as (
    select
        left_id,
        right_id,
        overlap,
        a.middle - b.middle as gap,
        (a.late - a.early) / 2 as left_spread,
        (b.late - b.early) / 2 as right_spread,
        {% if level.is_event %}
        a.early - b.early as start_gap,
        greatest(
            {{ tuning.merge.same_start_hours }} * $pace,
            $grain_hours,
            pow(greatest(a.late - a.early, b.late - b.early), 2) / {{ tuning.merge.slow_hours }}
        ) as start_slack,
        {% else %}
        if((a.posts, a.dominance) > (b.posts, b.dominance), a.dominance, b.dominance) as dominance,
        {% endif %}
        least(a.posts, b.posts) as fewer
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
        -- Two sharp bursts at the same moment are seldom chance, unless they have posts enough to show that they began apart.
        * (
            1 + {{ tuning.merge.same_moment_bonus }} * {{ coincidence(tuning.merge.moment_hours) }}
            / (1 + pow(start_gap / start_slack, 2) * least(fewer / {{ tuning.merge.sure_start_posts }}, 1))
            / (1 + greatest(left_spread, right_spread, $grain_hours / 2) / ({{ tuning.merge.sharp_hours }} * $pace))
        )
        {% else %}
        -- Like words say more when the larger event has its days to itself, and less where everyday words burst too.
        * ({{ tuning.merge.least_dominance }} + dominance)
        / (1 + {{ tuning.merge.short_file_doubt }} * {{ language_trust(tuning.events.language_days) }})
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
where similarity > {{ level.cut * tuning.merge.least_similarity }} * $detail
    and left_id in (from mergeable) and right_id in (from mergeable)
