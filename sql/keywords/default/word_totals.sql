-- One row per word that bursts somewhere: its weighted uses in the era that has most, and how rare that makes it.
select word_key, total, is_theme, ln(1 + all_posts / total * case when is_theme then 20 else 1 end) as idf, all_words
from (select word_key, max(total) as total, bool_or(is_theme) as is_theme from {{ ref('word_bursts') }} group by word_key) as words
cross join (select max(all_posts) as all_posts, max(all_words) as all_words from {{ ref('block_weights') }}) as corpus
