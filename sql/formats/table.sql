-- One row per record of any other source, from the columns that were named or have the usual names.
{% from 'macros/mapping.sql' import any_of, is_true, joined, plain with context %}
{% set missing = "('', 'NA', 'N/A', 'NaN', 'nan', 'None', 'NULL', 'null', '0', '0.0', '-1', 'false', 'False', 'FALSE')" %}
with taken as (
    select
        {% for role, names in roles.items() %}
        {% set column = any_of(*names) if names[1:] else field(names[0]) %}
        {% set values = samples[names[0]] | select | list %}
        {% set has_lists = '[]' in values or '{"type"' in values | join or "{'type'" in values | join %}
        {% if role == 'text' and (has_lists or not is_table) %}
        {# A list of DuckDB's own becomes one in JSON. #}
        {{ joined("if(suffix(typeof(%s), '[]'), to_json(%s)::varchar, %s::varchar)" % (column, column, column)) }} as text,
        {% elif role == 'id' and values and values[0].startswith(('"', '="', "'")) %}
        {# Exports quote a long id, so that a spreadsheet keeps its digits. #}
        trim({{ column }}, '="{{ "''" }}') as id,
        {% else %}
        {{ column }} as {{ 'own_extra' if role == 'extra' else role }},
        {% endif %}
        {% endfor %}
        line,
        problem,
        extra
    from records
)

select
    line,
    problem,
    {{ plain('text::varchar') }} as text,
    {% if 'time_of_day' in roles %}
    concat_ws(' ', regexp_replace(time::varchar, '[ T]00:00(:00)?$', ''), time_of_day) as time,
    {% elif 'time' in roles %}
    time,
    {% endif %}
    {% for role in ('id', 'author', 'url', 'lat', 'lon', 'lang', 'reposts', 'likes') if role in roles %}
    {{ role }},
    {% endfor %}
    {% if 'is_repost' in roles %}{{ is_true('is_repost') }} or {% endif %}
    {% if 'kind' in roles %}regexp_matches(lower(kind::varchar), '^(rt$|retweet|repost|reblog|forward)') or {% endif %}
    {% for role in ('original_id', 'reposted_from') if role in roles %}{{ role }}::varchar not in {{ missing }} or {% endfor %}
    false as is_repost,
    {% for role in ('reposted_from', 'original_author') if role in roles %}
    {% if loop.first %}
    case when {{ role }}::varchar not in {{ missing }} then {{ role }}::varchar end as original_author,
    {% endif %}
    {% endfor %}
    {% if 'privacy' in roles %}
    {{ is_true('privacy') }} or lower(privacy::varchar) in ('private', 'direct', 'followers', 'friends', 'protected') as is_private,
    {% endif %}
    {% if 'extra' in roles %}
    coalesce(json_merge_patch(try_cast(own_extra as json), coalesce(extra, '{}')), extra) as extra
    {% else %}
    extra
    {% endif %}
from taken
