-- One row per message that Telegram Desktop exported, of one chat or of all. `parent` is the chat.
-- Recognised by: parent.type, parent.id, id, type, date, text
{% from 'macros/mapping.sql' import any_of, carried, from_unix, joined with context %}
{% set chat = field('parent.id') %}
select
    {{ carried() }},
    {{ field('id') }} as id,
    -- `date` is on the clock of whoever exported. Exports from before 2022 have no other.
    {{ any_of('date_unixtime', 'date') }} as time,
    {{ joined(field('text')) }} as text,
    {{ any_of('from', 'from_id') }} as author,
    {{ any_of('forwarded_from', 'forwarded_from_id') }} is not null as is_repost,
    {{ field('location_information.latitude') }} as lat,
    {{ field('location_information.longitude') }} as lon,
    list_sum(list_transform({{ field('reactions', [{'count': 'bigint'}]) }}, lambda reaction: reaction.count)) as likes,
    case when regexp_matches({{ field('parent.type') }}, 'channel|supergroup')
        then 'https://t.me/c/' || {{ chat }} || '/' || {{ field('id') }}
    end as url,
    {{ field('forwarded_from') }} as original_author,
    coalesce(not prefix({{ field('parent.type') }}, 'public_'), true) as is_private,
    {{ from_unix(field('edited_unixtime')) }} as edited_at,
    'telegram:' || {{ chat }} || '/' || {{ field('id') }} as uri
from records
