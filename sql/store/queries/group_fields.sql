-- One row per column that posts can be grouped by, and whether it is one of the user's own.
select distinct unnest(json_keys(extra)) as field, true as is_own from {{ stored('posts') }}
{% for column in ('author', 'lang') %}
union all
(select '{{ column }}', false from {{ stored('posts') }} where {{ column }} is not null limit 1)
{% endfor %}
order by field
