{% import 'macros/credit.sql' as credit with context %}

{#- One row per event, post and link in its text. A link that a platform cut short leads nowhere, and is left out.
    A caller that has these rows in a table already names it as `carried_links`. -#}
{% macro carried() -%}
{{ carried_links if carried_links is defined else found(credit.members()) }}
{%- endmacro %}

{% macro found(members) -%}
{% set closing = '.,;:!?"\'>]' | literal %}
(
    with found as (
        select event_id, post_id, created_at, author, unnest(regexp_extract_all(text, {{ (rules.LINK ~ '…?') | literal }})) as written
        from {{ members }}
    ),

    trimmed as (
        select
            * exclude (written),
            if(contains(written, '('), rtrim(written, {{ closing }}), rtrim(written, {{ closing }} || ')')) as address
        from found
        where not regexp_matches(written, '(…|\.\.\.)$')
    ),

    parts as (
        select *, regexp_extract(address, '(?i)^(https?://)?([^/?#]*)(.*)', ['scheme', 'host', 'rest']) as part
        from trimmed
    )

    select distinct
        event_id,
        post_id,
        created_at,
        author,
        lower(coalesce(nullif(part.scheme, ''), 'https://') || part.host)
            -- These parameters say how a reader came to a page, not which page it is.
            || rtrim(regexp_replace(regexp_replace(part.rest, '\b(utm_\w+|fbclid|gclid)=[^&#]*&?', '', 'g'), '[?&]#', '#'), '?&')
            as link,
        regexp_replace(lower(part.host), '^.*@|^www\.|:\d+$', '', 'g') as site,
        site || lower(regexp_replace(link, '^[a-z]+://[^/?#]*|/$', '', 'g')) as page, -- the same for all spellings
        regexp_matches(part.rest, '(?i)\.(jpe?g|png|gif|webp|mp4|m3u8)($|\?)') as is_media
    from parts
    where regexp_matches(part.host, '\w\.[a-zA-Z0-9]')
)
{%- endmacro %}

{#- How far a link, a site or a hashtag went in an event. -#}
{% macro reach() -%}
count(distinct post_id) as posts,
    nullif(count(distinct author), 0) as authors,
    min(created_at) as first_posted_at,
    first(post_id order by created_at, post_id) as first_post_id
{%- endmacro %}
