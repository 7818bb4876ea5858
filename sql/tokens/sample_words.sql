-- One row per post of a sample, which is large enough to tell the languages, and distinct word of it.
{% import 'macros/dialect.sql' as dialect %}
{% import 'macros/words.sql' as words with context %}
select distinct id, created_at, word
from (
    select id, created_at, unnest({{ words.plain_words('text') }}) as word
    from {{ ref('posts') }}
    where {{ dialect.is_sampled('created_at', 'length(text)', '$sample_step') }}
) as words
