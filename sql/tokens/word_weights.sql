-- One row per word of a sample of posts: its inverse document frequency. A word that is not listed is rarer still.
with sample as (
    select words from {{ ref('post_words') }} where post % $weight_step = 0
)

select word, ln(1 + (select count(*) from sample) / count(*)) as idf
from (select unnest(words) as word from sample) as words
group by word
