-- One row per post that the alerts after $heard_until can depend on: the budget's days, and the memory before those.
with earlier as (
    select created_at from {{ stored('posts') }}
    where created_at <= $heard_until::timestamp
    order by created_at desc
    limit {{ tuning.most_recalled }}
),

beginning as (
    select min(created_at) as since
    from (
        from earlier
        qualify sum(if(created_at < $heard_until::timestamp - interval {{ tuning.budget_days + 1 }} day, 1, 0))
            over (order by created_at desc rows unbounded preceding) <= {{ tuning.memory + tuning.follow_posts }}
    )
)

select * from {{ stored('posts') }}
where created_at >= coalesce((from beginning), '-infinity')
