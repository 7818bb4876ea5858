-- One row per post or repost in minet's CSV of Bluesky. Its `text` has the quoted post's words added.
-- Recognised by: uri, timestamp_utc, user_did, user_handle, text
{% from 'macros/mapping.sql' import any_of, carried with context %}
{% from 'macros/post_links.sql' import bluesky_link %}
select
    {{ carried() }},
    {{ field('uri') }} || coalesce('#' || {{ field('repost_by_user_did') }}, '') as id,
    {{ any_of('repost_timestamp_utc', 'timestamp_utc') }} as time,
    {{ any_of('original_text', 'text') }} as text,
    {{ any_of('repost_by_user_handle', 'user_handle') }} as author,
    {{ field('repost_by_user_handle') }} is not null as is_repost,
    split_part({{ field('user_langs') }}::varchar, '|', 1) as lang,
    {{ field('repost_count') }} as reposts,
    {{ field('like_count') }} as likes,
    {{ bluesky_link(field('uri')) }} as url,
    {{ field('user_handle') }} as original_author,
    id as uri
from records
