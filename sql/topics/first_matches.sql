-- One row per matching post that is read when there are too many: the first in the order, and the most reposted.
{# Repeats are not known yet, so as a quick guess, posts count as copies when they are equal up to a web address. #}
{% import 'macros/ranking.sql' as ranking %}
with posts as (
    select id, created_at, is_repost, reposts, likes, author, hash(split_part(text, '://', 1)) as copy_key
    from {{ ref('matching_posts') }}
),

texts as (
    select
        copy_key,
        min((created_at, id)) as first_post,
        {{ ranking.counts() }}
    from posts
    group by copy_key
),

chosen as (
    (select copy_key from texts order by {{ ranking.by(order, 'first_post') }} limit $most_read)
    union
    (select copy_key from texts where reposts > 0 order by {{ ranking.by('reposted', 'first_post') }} limit least($most_read, 100))
)

from {{ ref('matching_posts') }}
semi join (from posts semi join chosen using (copy_key)) using (id)
