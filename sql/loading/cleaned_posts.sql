-- One row per record of a source: a clean post, one to reject (it has a reason), or one to skip.
{% from 'macros/reading.sql' import unpadded %}
{% from 'macros/post_links.sql' import x_link %}
{# `only`, a clause on the id, narrows the records before any work is spent on them. #}
{% set rows = '(from %s %s)' % (inline('keyed_posts'), only | default('')) %}
{% macro given(name, type) -%}
    {% if name not in types %}null::{{ type }}
    {%- elif types[name] == type | upper %}{{ name }}
    {%- elif types[name] != 'VARCHAR' or type not in ('double', 'bigint') %}try_cast({{ name }} as {{ type }})
    {%- elif type == 'double' %}try_cast(replace(replace({{ name }}, ',', '.'), '−', '-') as double)
    {%- else %}try_cast(
        if(strlen({{ name }}) > 4, regexp_replace({{ name }}, '[,. ](\d{3})', '\1', 'g'), {{ name }}) as bigint
    ){% endif %}
{%- endmacro %}
{% macro handle(name) -%}
    nullif(case when prefix({{ name }}, '@') then {{ name }}[2:] else {{ name }} end, '')
{%- endmacro %}
{# &amp; is there twice, for text that was escaped twice. #}
{% set usual_entities = [('amp', '&'), ('amp', '&'), ('lt', '<'), ('gt', '>'), ('quot', '"'), ('#39', "'")] %}
with raw as (
    select
        line,
        problem,
        id,
        case when created_at between '0001-01-01' and '9999-12-31' then date_trunc('second', created_at) end as created_at,
        {% if 'time' in types %}
        case
            when created_at between '0001-01-01' and '9999-12-31' then null
            when coalesce(trim(time::varchar), '') = '' then 'no time'
            {% if types.time == 'VARCHAR' %}
            when order_is_unclear then 'the date order of ' || left(time, 60) || ' is unclear; name it with --date-order'
            when zone_is_unclear then 'the zone of ' || left(time, 60) || ' is unclear; name it with --input-zone'
            {% endif %}
            else 'unreadable time: ' || left(time::varchar, 60) || '; give its form with --time-format, or another column with --time'
        end
        {%- else %}null::varchar{% endif %} as time_problem,
        coalesce(not regexp_full_match(text::varchar, '(?:[\s\pZ]|&nbsp;)*'), false) as has_text,
        case
            when contains(text::varchar, '&') then (text::varchar)
                {% for entity, character in usual_entities %}
                .replace('&{{ entity }};', {{ character | literal }})
                {% endfor %}
            else text::varchar
        end as text,
        {{ unpadded(given('author', 'varchar')) }} as author,
        {{ given('is_repost', 'boolean') }} as is_repost,
        {{ given('lat', 'double') }} as lat,
        {{ given('lon', 'double') }} as lon,
        nullif(lower({{ unpadded(given('lang', 'varchar')) }}), '') as lang,
        {{ given('reposts', 'bigint') }} as reposts,
        {{ given('likes', 'bigint') }} as likes,
        {{ given('url', 'varchar') }} as url,
        {{ unpadded(given('original_author', 'varchar')) }} as original_author,
        {{ given('extra', 'json') }} as extra,
        coalesce({{ given('is_private', 'boolean') }}, false) as is_private,
        {{ given('deletes', 'varchar') }} as deletes,
        {{ given('replaces', 'varchar[]') }} as replaces,
        {{ given('edited_at', 'timestamp') }} as edited_at,
        {{ given('uri', 'varchar') }} as uri
    from {{ inline('timed_posts', rows=rows) }}
),

-- The rarer entities, and line ends as Windows writes them.
decoded as (
    select * replace (case
        when (contains(text, '&') and regexp_matches(text, '&#?\w+;')) or contains(text, chr(13)) then replace(
            array_to_string(list_transform(
                regexp_extract_all(regexp_replace(text, '&(?:amp;|AMP;|#0*38;|#x0*26;)+', '&', 'g'), '&#?\w+;|&|[^&]+'),
                lambda piece: coalesce(case
                    when not regexp_full_match(piece, '&#?\w+;') then piece
                    when piece[2] = '#' then try(chr(nullif(('0' || lower(piece[3:-2]))::integer, 0)))
                    else nullif(left(split_part({{ entities | literal }}, piece, 2), 1), '')
                end, piece)
            ), ''),
            chr(13) || chr(10), chr(10)
        )
        else text
    end as text)
    from raw
),

trimmed as (
    select * replace (case
        when text < '!' or regexp_matches(text, '[\s\pZ]$') or (text > '~' and regexp_matches(text, '^\pZ'))
            then regexp_replace(regexp_replace(text, '^[\s\pZ]+', ''), '[\s\pZ]+$', '')
        else text
    end as text)
    from decoded
),

marked as (
    select
        *,
        case when prefix(text, 'RT @') or prefix(text, 'rt @')
            then regexp_extract(text, {{ rules.REPOST_PREFIX | literal }})
            else ''
        end as repost_mark,
        lat between -90 and 90 and lon between -180 and 180 and (lat <> 0 or lon <> 0) as is_placed
    from trimmed
)

select
    line,
    has_text and time_problem is null as is_post,
    case when has_text then time_problem else problem end as reason,
    id,
    created_at,
    case when repost_mark in ('', text) then text else text[length(repost_mark) + 1:] end as text,
    {{ handle('author') }} as author,
    coalesce(is_repost, false) or repost_mark <> '' as is_repost,
    case when is_placed then lat end as lat,
    case when is_placed then lon end as lon,
    lang,
    reposts,
    likes,
    case
        when prefix(url, 'https://') or prefix(url, 'http://') then url
        -- X's ids count the milliseconds since its own epoch, so one that fits its time is X's, unless it was rounded.
        when abs((try_cast(id as bigint) >> 22) / 1000 + 1288834974.657 - epoch(created_at)) < 86400
            and strlen(id) > 14 and not suffix(id, '000') then {{ x_link('id') }}
    end as url,
    case
        when repost_mark <> '' then rtrim(split_part(repost_mark, ' @', -1), {{ ': \t\r\n' | literal }})
        when is_repost then {{ handle('original_author') }}
    end as original_author,
    extra,
    is_private,
    deletes,
    replaces,
    edited_at,
    uri
from marked
