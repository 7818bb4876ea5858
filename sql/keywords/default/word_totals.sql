-- One row per word that bursts somewhere: its weighted uses in all posts, and how rare that makes it.
select word_key, total, is_theme, ln(1 + all_posts / total) as idf, all_words
from (select distinct word_key, total, is_theme from {{ ref('word_bursts') }}) as words
cross join (select max(all_posts) as all_posts, max(all_words) as all_words from {{ ref('block_weights') }}) as corpus
