-- One row per post that is heard in this round, numbered in order of time: its words, and whose they are.
-- A post with no author is its own voice.
{% import 'macros/alerts.sql' as alerts with context %}
{% import 'macros/words.sql' as words with context %}
with numbered as (
    select id, ($first - 1 + row_number() over (order by created_at, id))::integer as post
    from {{ ref('posts') }}
    where created_at is not null
)

select
    id,
    post,
    created_at,
    hash(coalesce(nullif(lower(original_author), ''), nullif(lower(author), ''), id)) as voice,
    {{ alerts.words_of('text', is_joined=true) }} as words,
    if(contains(text, '#'), [lower(tag[2:]) for tag in regexp_extract_all(text, {{ rules.HASHTAG | literal }})], []) as tags
from {{ ref('posts') }}
join numbered using (id)
{{ words.with_stop_words() }}
