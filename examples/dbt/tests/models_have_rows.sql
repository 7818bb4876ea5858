-- One row per model that is empty.
select 'event_briefs' as model where not exists (from {{ ref('event_briefs') }})
union all
select 'storm_days' where not exists (from {{ ref('storm_days') }})
