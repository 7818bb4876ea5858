-- One row per word of a sample of posts: its inverse document frequency. A word that is not listed is rarer still.
{% import 'macros/dialect.sql' as dialect %}
with sample as (
    select words from {{ ref('post_words') }} where {{ dialect.is_sampled('created_at', 'size', '$weight_step') }}
)

select word, ln(1 + (select count(*) from sample) / count(*)) as idf
from (select unnest(words) as word from sample) as words
group by word
