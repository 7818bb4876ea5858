-- One row per post that mostly repeats one recent post, as a quotation or a pasted campaign does.
with repeats as (
    select unnest(posts[2:]) as post, unnest(posts[:-2]) as previous_post from {{ ref('term_histories') }} where is_pair
),

sources as (
    select post, count(*) as pairs
    from repeats
    where post >= $first and post - previous_post between 1 and {{ tuning.reach }}
    group by post, previous_post
)

select distinct post
from sources
join (select post, len(words) - 1 as all_pairs from {{ ref('heard_words') }}) using (post)
where pairs >= {{ tuning.echo_share }} * all_pairs
