-- One row per item of an RSS or Atom feed, as feedparser gives it: its title, and its summary if that says more.
-- Recognised by: feed_version
{% from 'macros/mapping.sql' import any_of, carried, paragraphs, without_html with context %}
{% macro words(name) -%}
    trim(if({{ field(name ~ '_detail.type') }} = 'text/plain', {{ field(name) }}, {{ without_html(field(name)) }}), ' ' || chr(10))
{%- endmacro %}
{% macro letters(text) %}regexp_replace({{ text }}, '&#?\w+;|[^\pL\pN]', '', 'g'){% endmacro %}
with items as (
    select
        *,
        {{ words('title') }} as title,
        {{ words('summary') }} as summary,
        {{ any_of('id', 'link') }} as guid
    from records
)

select
    {{ carried() }},
    guid as id,
    -- RSS has the dates of e-mail, where CST is Chicago's.
    replace({{ any_of('published', 'updated', 'created') }}, ' CST', ' -0600') as time,
    case
        when {{ letters('summary') }} = {{ letters('title') }} and title <> '' then title
        when prefix(summary, left(rtrim(title, '.… '), 40)) then summary
        else {{ paragraphs('title', 'summary') }}
    end as text,
    {{ any_of('author_detail.name', 'author', 'feed.author_detail.name', 'feed.title') }} as author,
    regexp_extract({{ any_of('title_detail.language', 'feed.language') }}, '^[A-Za-z]+') as lang,
    {{ field('link') }} as url,
    case when {{ field('published') }} is not null then try_cast({{ field('updated') }} as timestamptz) at time zone 'UTC' end as edited_at,
    -- A guid that is no address is unique only within its feed.
    if(contains(guid, ':'), guid, {{ field('feed.link') }} || '#' || guid) as uri
from items
