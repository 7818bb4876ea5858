-- One row per pair of groups that may merge: the cosine of their words times the overlap of their times.
-- A word pairs a group with its nearest neighbours in time only, so that the work does not grow with the square.
{# The Bhattacharyya overlap of two bell curves that are each at least `floor` blocks wide. #}
{% macro overlap(floor) -%}
{% set left %}greatest((a.late - a.early) / 2, {{ floor }}){% endset %}
{% set right %}greatest((b.late - b.early) / 2, {{ floor }}){% endset %}
{% set both %}(pow({{ left }}, 2) + pow({{ right }}, 2)){% endset %}
sqrt(2 * {{ left }} * {{ right }} / {{ both }}) * exp(-pow(a.middle - b.middle, 2) / (4 * {{ both }}))
{%- endmacro %}
with ordered as (
    select item, word_key, weight, middle, (row_number() over (partition by word_key order by middle, item) - 1) // 32 as batch
    from {{ ref('group_profiles') }}
),

cosines as (
    select least(a.item, b.item) as left_id, greatest(a.item, b.item) as right_id, sum(a.weight * b.weight) as cosine
    from (select *, unnest([batch, batch + 1]) as other_batch from ordered) as a
    join ordered as b on b.word_key = a.word_key and b.batch = a.other_batch
    where a.batch < b.batch or a.item < b.item
    group by left_id, right_id
    having cosine > $cut / 5
),

-- Groups that start in the same minutes are likelier to be one event than those that only share a day.
scored as (
    select left_id, right_id, round(cosine * {{ overlap('$spread_floor') }} * (1 + ($broad_bonus + $sharp_bonus / (1 + greatest(a.late - a.early, b.late - b.early) / $sharp_scale)) * {{ overlap(0.02) }}) * (1 + $small_bonus / least(a.posts, b.posts)), 6) as similarity
    from cosines
    join {{ ref('group_spans') }} as a on a.item = left_id
    join {{ ref('group_spans') }} as b on b.item = right_id
)

select * from scored where similarity > $cut / 4
