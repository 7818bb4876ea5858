-- One row per post: its block, and its words in order without links, mentions and stop words.
{% import 'macros/blocks.sql' as blocks with context %}
{% import 'macros/dialect.sql' as dialect %}
{% import 'macros/words.sql' as words with context %}
with cut as (
    select id, created_at, is_repost, author, {{ words.words_of('text', is_joined=true) }} as words
    from {{ ref('window_posts' if windowed else 'spread_posts' if is_spreading is defined else 'posts') }} {{ words.with_stop_words() }}
    where created_at is not null
)

select
    id as post_id,
    {{ dialect.key('id') }} as post,
    created_at,
    {{ blocks.block_of('created_at') }} as block,
    is_repost,
    case when author <> '' then {{ dialect.key('lower(author)') }} end as author,
    words,
    cast(len(words) as integer) as size,
    {{ dialect.key('words') }} as wording
from cut
