-- One row per cleaned record, without the columns that its source cannot fill. `widened` puts those back.
{% set optional = {
    'lat': 'double', 'lon': 'double', 'lang': 'varchar', 'reposts': 'bigint', 'likes': 'bigint', 'extra': 'json',
    'deletes': 'varchar', 'replaces': 'varchar[]', 'edited_at': 'timestamp', 'uri': 'varchar',
} %}
{% set empty = optional | reject('in', filled) | list %}
{% if widened is defined %}
select rowid, *{% for name in empty %}, null::{{ optional[name] }} as {{ name }}{% endfor %} from {{ widened }}
{% else %}
select * {{ 'exclude (%s)' % empty | join(', ') if empty }} from {{ inline('cleaned_posts') }}
{% endif %}
