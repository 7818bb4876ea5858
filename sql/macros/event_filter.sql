{#- The condition on a row of `events` for a story, a time range and a text. -#}
{% macro wanted() -%}
true
{%- if story is not none %} and story_id = $story{% endif %}
{%- if since %} and ended_at >= $since{% endif %}
{%- if until %} and started_at < $until{% endif %}
{%- if search %} and contains(lower(title || ' ' || array_to_string(keywords, ' ')), lower($search)){% endif %}
{%- endmacro %}

{% macro ordering() -%}
{{ 'started_at, rank' if order == 'time' else 'rank' }}
{%- endmacro %}
