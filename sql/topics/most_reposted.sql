-- One row per post among the most reposted.
{% import 'macros/ranking.sql' as ranking with context %}
with chosen as (
    select id, place from {{ ref('ranked_posts') }} where reposts > 0 order by reposts desc, place limit 3
)

select * exclude (place) from {{ ranking.quoted('chosen') }} order by reposts desc, place
