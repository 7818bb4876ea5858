-- One row per post in academictwitteR's data files. The side files have what the API included with each page.
-- Recognised by: beside, id, text, created_at, author_id
{% import 'macros/x_v2.sql' as v2 with context %}
{% set beside = field('beside', [v2.includes]) %}
{% set post -%}
    [struct_pack({% for name, shape in v2.post.items() %}{{ name }} := {{ field(name, shape) }}{{ ', ' if not loop.last }}{% endfor %})]
{%- endset %}
{{ v2.mapped(post, beside ~ '[1]', page=0, where=beside ~ ' is null') }}
