-- One row per post and word of it that bursts in the post's block. Only these words tie posts to events.
{% import 'macros/dialect.sql' as dialect %}
with words as (
    select post, block, {{ dialect.key('word') }} as word_key
    from (select post, block, unnest(words) as word from {{ ref('post_words') }}) as words
)

select distinct post, block, word_key, lift
from words
join {{ ref('word_bursts') }} as bursts using (word_key, block)
