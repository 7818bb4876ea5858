-- One row per folded post, with its place in the order. Only those that the answer quotes get their texts back.
{% import 'macros/ranking.sql' as ranking %}
{% set age = "(coalesce(created_at, '-infinity'), id)" %}
select id, reposts, row_number() over (order by {{ ranking.by(order, age) }}) as place
from {{ ref('folded_posts') }}
