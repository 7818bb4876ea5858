-- One row per pair of groups that share leading terms: how alike their profiles are.
-- Events use the cosine, and the largest part of one profile whose terms the other has too.
-- Stories count a term only as far as it matters to both, so that a passing mention joins nothing.
-- They also count anchors: unusual terms that nearly all posts of both have.
-- A term pairs a group with its nearest neighbours in time only, so that the work does not grow with the square.
{% from 'macros/surprise.sql' import exact %}
{% set neighbours %}(select greatest({{ tuning.merge.all_neighbours }} // (count(*) + 1), {{ tuning.merge.fewest_neighbours }}) from {{ spans }}){% endset %}
with ordered as materialized (
    select
        group_id,
        term_id,
        weight,
        anchor,
        part,
        middle,
        {{ tuning.merge.reach }} * greatest((late - early) / 2, {{ level.least_spread_hours }} / $detail * $pace) as reach,
        (row_number() over (partition by term_id order by middle, group_id) - 1) // {{ neighbours }} as batch
    from {{ inline('profiles', terms=terms, spans=spans, level=level) }}
    join {{ spans }} using (group_id)
)

select
    least(a.group_id, b.group_id) as left_id,
    greatest(a.group_id, b.group_id) as right_id,
    {% if level.is_event %}
    sum(a.weight * b.weight) as overlap,
    greatest(sum(if(a.group_id < b.group_id, a.part, b.part)), sum(if(a.group_id < b.group_id, b.part, a.part))) as common_part
    {% else %}
    sum(
        pow(least(a.weight, b.weight), 2)
        + {{ exact('%s * pow(least(a.anchor, b.anchor), %s)' % (tuning.merge.anchor_weight, tuning.merge.anchor_power)) }}
    ) as overlap
    {% endif %}
from (select *, batch as other_batch from ordered union all select *, batch + 1 from ordered) as a
join ordered as b on b.term_id = a.term_id and b.batch = a.other_batch
where (a.batch < b.batch or a.group_id < b.group_id) and abs(a.middle - b.middle) < a.reach + b.reach
group by left_id, right_id
having overlap > {{ level.cut * tuning.merge.least_overlap }} * $detail
