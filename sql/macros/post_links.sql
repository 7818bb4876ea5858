{# A post's address. X finds a post under any handle, and `i` is its own word for none. #}
{% macro x_link(id, handle='null') -%}
    'https://x.com/' || coalesce({{ handle }}::varchar, 'i') || '/status/' || {{ id }}::varchar
{%- endmacro %}

{# What names a post of X in every format. In a table, a spreadsheet may have rounded the id. #}
{% macro x_uri(id) -%}
    {% if is_table %}null::varchar{% else %}'x:' || {{ id }}{% endif %}
{%- endmacro %}

{% macro bluesky_link(uri) -%}
    'https://bsky.app/profile/' || replace({{ uri }}[6:], '/app.bsky.feed.post/', '/post/')
{%- endmacro %}
