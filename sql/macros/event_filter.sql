{#- Whether an event was going on at some time from `since` up to `until`. -#}
{% macro overlaps(since, until) -%}
{{ 'ended_at >= ' ~ since if since else 'true' }} and {{ 'started_at < ' ~ until if until else 'true' }}
{%- endmacro %}

{#- The condition on a row of `events` for a story, a time range and a text. -#}
{% macro wanted() -%}
{{ overlaps(since and '$since', until and '$until') }}
{%- if story is not none %} and story_id = $story{% endif %}
{%- if search %} and contains(lower(title || ' ' || array_to_string(keywords, ' ')), lower($search)){% endif %}
{%- endmacro %}

{% macro ordering() -%}
{{ 'started_at, rank' if order == 'time' else 'rank' }}
{%- endmacro %}
