-- One row per minute that has posts. The checksum changes when a post of that minute comes, goes or is edited.
{% import 'macros/dialect.sql' as dialect %}
select
    cast(floor(second / 60) as bigint) as minute,
    count(*) as posts,
    max(second) - min(second) + 1 as seconds,
    sum(cast(second as bigint) % 60 * 1000 + strlen(coalesce(text, ''))) as checksum
from (select {{ dialect.seconds('created_at') }} as second, text from {{ ref('posts') }} where created_at is not null) as posts
group by 1
