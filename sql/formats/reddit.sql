-- One row per Reddit comment or submission, which are numbered separately. Only a submission has a title.
-- Recognised by: id, created_utc, body, subreddit
-- Recognised by: id, created_utc, title, selftext
-- Recognised by: id, created_utc, title, subreddit
{% from 'macros/mapping.sql' import carried, from_unix, paragraphs with context %}
{% macro unless_removed(text) -%}
    case when not regexp_full_match({{ text }}, '(?i)\[ ?(deleted|removed)( by .*)? ?\]') then {{ text }} end
{%- endmacro %}
with things as (
    select
        *,
        regexp_replace({{ field('id') }}::varchar, '^t[13]_', '') as number,
        {{ field('title') }} as heading,
        if(heading is null, 't1_', 't3_') || number as full_name,
        coalesce({{ field('selftext') }}, {{ field('body') }}) as words,
        {{ paragraphs(unless_removed('heading'), unless_removed('words')) }} as kept
    from records
)

select
    {{ carried() }},
    full_name as id,
    {{ field('created_utc') }} as time,
    kept as text,
    nullif({{ field('author') }}, '[deleted]') as author,
    {{ field('num_crossposts') }} as reposts,
    {{ field('score') }} as likes,
    'https://www.reddit.com/comments/'
        || if(heading is null, replace({{ field('link_id') }}, 't3_', '') || '/comment/', '') || number as url,
    {{ field('subreddit_type') }} = 'private' as is_private,
    case when kept = '' and coalesce(heading, words) <> '' then full_name end as deletes,
    {{ from_unix(field('edited')) }} as edited_at,
    {{ 'null::varchar' if is_table else "'reddit:' || full_name" }} as uri
from things
