-- One row per representative post of an event, with its mood, its repeats in the event, and the share of the event that dedupe has compared.
{% import 'macros/credit.sql' as credit with context %}
{% from 'macros/withdrawn.sql' import standing with context %}
with members as (
    select event_id, post_id, coalesce(kept_id, post_id) as kept_id
    from {{ standing('event_posts') }}
    left join {{ stored('duplicates') }} using (post_id)
),

coverage as (
    select event_id, avg((post_id in (select post_id from {{ stored('duplicate_index') }}))::integer) as dedupe_coverage
    from {{ stored('event_posts') }}
    group by event_id
),

copies as (
    select event_id, kept_id, count(*) - 1 as repeats, min(example) as example, arg_min(post_id, example) as post_id
    from members
    left join {{ stored('event_examples') }} using (event_id, post_id)
    group by event_id, kept_id
)

select event_id, example, post_id, created_at, author, text, label, score, repeats,
    is_repost, original_author, {{ credit.writer() }} as written_by, url, dedupe_coverage
from copies
join coverage using (event_id)
join {{ stored('posts') }} on id = post_id
left join {{ stored('post_sentiment') }} using (post_id)
