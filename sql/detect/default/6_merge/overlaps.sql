-- One row per pair of groups that share leading terms: how alike their profiles are.
-- Events use the cosine. Stories count a term only as far as it matters to both, so that a passing mention joins nothing.
-- They also count anchors: unusual terms that nearly all posts of both have.
-- A term pairs a group with its nearest neighbours in time only, so that the work does not grow with the square.
{% from 'macros/surprise.sql' import exact %}
with ordered as materialized (
    select
        group_id,
        term_id,
        weight,
        anchor,
        middle,
        {{ tuning.merge.reach }} * greatest((late - early) / 2, {{ level.least_spread_hours }} / $detail * $pace) as reach,
        (row_number() over (partition by term_id order by middle, group_id) - 1) // {{ tuning.merge.neighbours }} as batch
    from {{ inline('profiles', terms=terms, spans=spans, level=level) }}
    join {{ spans }} using (group_id)
)

select
    least(a.group_id, b.group_id) as left_id,
    greatest(a.group_id, b.group_id) as right_id,
    {% if level.is_event %}
    sum(a.weight * b.weight) as overlap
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
