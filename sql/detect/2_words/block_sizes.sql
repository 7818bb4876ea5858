-- One row per block that has posts: how many, and the sum of its keywords' frequencies (equation 1's divisor).
select
    block,
    count(*) as posts,
    sum(greatest(size - {{ 0 if unigrams else 1 }}, 0)) as keywords
from {{ ref('post_words') }}
group by block
