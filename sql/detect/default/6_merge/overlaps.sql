-- One row per pair of groups that share leading terms: how alike their profiles are.
-- Events use the cosine. Stories count a term only as far as it matters to both, so that a passing mention joins nothing.
-- A term pairs a group with its nearest neighbours in time only, so that the work does not grow with the square.
with ordered as materialized (
    select
        group_id,
        term_id,
        weight,
        middle,
        {{ tuning.merge.reach }} * greatest((late - early) / 2, {{ level.least_spread_hours }} / $detail * $pace) as reach,
        (row_number() over (partition by term_id order by middle, group_id) - 1) // {{ tuning.merge.neighbours }} as batch
    from {{ inline('profiles', terms=terms, spans=spans, level=level) }}
    join {{ spans }} using (group_id)
)

select
    least(a.group_id, b.group_id) as left_id,
    greatest(a.group_id, b.group_id) as right_id,
    sum({% if level.is_cosine %}a.weight * b.weight{% else %}pow(least(a.weight, b.weight), 2){% endif %}) as overlap
from (select *, batch as other_batch from ordered union all select *, batch + 1 from ordered) as a
join ordered as b on b.term_id = a.term_id and b.batch = a.other_batch
where (a.batch < b.batch or a.group_id < b.group_id) and abs(a.middle - b.middle) < a.reach + b.reach
group by left_id, right_id
having overlap > {{ level.cut * tuning.merge.least_overlap }} * $detail
