-- One row per minute that has posts.
{% import 'macros/dialect.sql' as dialect %}
select cast(floor({{ dialect.seconds('created_at') }} / 60) as bigint) as minute, count(*) as posts
from {{ ref('posts') }}
where created_at is not null
group by 1
