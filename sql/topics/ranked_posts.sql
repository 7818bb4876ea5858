-- One row per folded post, with its mood and its place in the order.
{% import 'macros/ranking.sql' as ranking %}
{% set age = "(coalesce(created_at, '-infinity'), id)" %}
select
    id, created_at, author, text, label, score, repeats, reposts, likes, is_repost, original_author, url,
    row_number() over (order by {{ ranking.by(order, age) }}) as place
from {{ ref('folded_posts') }}
join {{ ref('known_sentiment') }} on post_id = id
