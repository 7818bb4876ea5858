-- One row per post: its block and day, and its words in order without links, mentions and stop words.
-- Steps that read every word read `word_keys`, since numbers cost a fraction of what texts do.
{% import 'macros/blocks.sql' as blocks with context %}
{% import 'macros/dialect.sql' as dialect %}
{% import 'macros/words.sql' as words with context %}
with cut as (
    select id, created_at, is_repost, author, {{ words.words_of('text', is_joined=true) }} as words
    from {{ ref('window_posts' if windowed else 'spread_posts' if is_spreading is defined else 'posts') }} {{ words.with_stop_words() }}
    where created_at is not null
),

keyed as (
    select *, list_transform(words, lambda word: {{ dialect.key('word') }}) as word_keys from cut
)

select
    id as post_id,
    {{ dialect.key('id') }} as post,
    created_at,
    {{ blocks.block_of('created_at') }} as block,
    {{ blocks.day_of('created_at') }} as day,
    is_repost,
    case when author <> '' then {{ dialect.key('lower(author)') }} end as author,
    words,
    word_keys,
    cast(len(words) as integer) as size,
    {{ dialect.key('word_keys') }} as wording
from keyed
