-- One row per post of a sample, which is large enough to tell the languages and the subject, and distinct word of it.
{% import 'macros/dialect.sql' as dialect %}
{% import 'macros/words.sql' as words with context %}
{% set step %}(cast(floor($all_posts / {{ tuning.words.sample_posts }}) as bigint) + 1){% endset %}
select distinct id, word
from (
    select id, unnest({{ words.all_words('left(text, %d)' % tuning.words.sample_characters) }}) as word
    from {{ ref('posts') }}
    where created_at is not null and {{ dialect.is_sampled('created_at', 'strlen(text)', step) }}
) as words
