-- One row per post that is heard in this round: its words, and whose they are. A post with no author is its own voice.
{% import 'macros/alerts.sql' as alerts with context %}
select
    id,
    created_at,
    hash(coalesce(nullif(lower(original_author), ''), nullif(lower(author), ''), id)) as voice,
    {{ alerts.words_of('text') }} as words,
    if(contains(text, '#'), regexp_extract_all(text, {{ rules.HASHTAG | literal }}), []) as tags
from {{ ref('posts') }}
where created_at is not null
