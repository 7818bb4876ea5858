-- One row per activity in the outbox of a Mastodon archive. A boost is only an address, so it is skipped.
-- Recognised by: type, actor, published, object.content
-- Recognised by: type ~ Announce, actor, published, object
{% from 'macros/mapping.sql' import carried, paragraphs, without_html with context %}
{% set note = {
    'id': 'varchar', 'published': 'varchar', 'updated': 'varchar', 'url': 'varchar',
    'summary': 'varchar', 'content': 'varchar', 'contentMap': 'json',
} %}
with activities as (
    select *, {{ field('object', note) }} as note from records
)

select
    {{ carried() }},
    note.id,
    coalesce(note.published, {{ field('published') }}) as time,
    {{ paragraphs('note.summary', without_html('note.content')) }} as text,
    -- Newer servers have a number in an account's address, and its name only in those of its posts.
    coalesce(nullif(regexp_extract(note.url, '/@([^/]+)/', 1), ''), regexp_extract({{ field('actor') }}, '[^/]+$')) as author,
    json_keys(note.contentMap)[1] as lang,
    coalesce(note.url, note.id) as url,
    not regexp_matches(concat({{ field('to') }}, {{ field('cc') }}), '(activitystreams#|as:|")Public') as is_private,
    note.updated as edited_at,
    note.id as uri
from activities
