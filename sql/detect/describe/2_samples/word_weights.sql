-- One row per word of a sample of all posts: the share of posts that have it. A word that is not listed is rarer still.
select word, count(*) / (select count(distinct id) from {{ ref('sample_words') }}) as file_share
from {{ ref('sample_words') }}
group by word
