-- One row per post that mostly repeats one recent post, as a quotation or a pasted campaign does.
with sources as (
    select post, previous_post, count(*) as pairs
    from {{ ref('term_uses') }}
    where is_pair
    group by post, previous_post
)

select post
from sources
group by post
having max(pairs) filter (previous_post is not null) >= {{ tuning.echo_share }} * sum(pairs)
