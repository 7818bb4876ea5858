-- One row per row of a table, for CSV: lists are JSON, and no cell is a formula or has a control character.
select
{% for name, type in columns %}
    {% if type in ('varchar', 'list') %}
    regexp_replace(
        regexp_replace(
            replace({{ 'to_json' if type == 'list' }}({{ name | quoted }}), chr(13) || chr(10), chr(10)),
            $unsafe, chr(65533), 'g'
        ),
        $formula, '''\0'
    ) as
    {% endif %}
    {{ name | quoted }},
{% endfor %}
from {{ table }}
