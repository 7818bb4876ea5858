{# A post's address. X finds a post under any handle, and `i` is its own word for none. #}
{% macro x_link(id, handle='null') -%}
    'https://x.com/' || coalesce({{ handle }}::varchar, 'i') || '/status/' || {{ id }}::varchar
{%- endmacro %}

{% macro bluesky_link(uri) -%}
    'https://bsky.app/profile/' || replace({{ uri }}[6:], '/app.bsky.feed.post/', '/post/')
{%- endmacro %}
