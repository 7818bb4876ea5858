-- One row per pair of groups that share leading words: how alike their profiles are.
-- Events use the cosine. Stories count a word only as far as it matters to both, so that a passing mention joins nothing.
-- A word pairs a group with its nearest neighbours in time only, so that the work does not grow with the square.
with ordered as (
    select
        item,
        word_key,
        weight,
        middle,
        3 * greatest((late - early) / 2, $least_spread) as reach,
        floor((row_number() over (partition by word_key order by middle, item) - 1) / 24) as batch
    from {{ ref('group_profiles') }}
    join {{ ref('group_spans') }} using (item)
)

select
    least(a.item, b.item) as left_id,
    greatest(a.item, b.item) as right_id,
    sum({% if level == 'event' %}a.weight * b.weight{% else %}least(a.weight, b.weight) * least(a.weight, b.weight){% endif %}) as overlap
from (select *, batch as other_batch from ordered union all select *, batch + 1 from ordered) as a
join ordered as b on b.word_key = a.word_key and b.batch = a.other_batch
where (a.batch < b.batch or a.item < b.item) and abs(a.middle - b.middle) < a.reach + b.reach
group by left_id, right_id
having overlap > $cut / 12
