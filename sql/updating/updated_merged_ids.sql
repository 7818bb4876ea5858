-- One row per id that has merged into another, as stored. Each leads straight to one that is in use.
with merged as (
    select old_id, id
    from {{ ref('id_claims') }}
    where old_id <> id and old_id not in (select story_id from {{ ref('updated_events') }})
),

followed as (
    select earlier.old_id, coalesce(merged.id, earlier.id) as id
    from {{ stored('merged_ids') }} as earlier
    left join merged on merged.old_id = earlier.id
    union all
    select * from merged
)

select * from followed
where id in (select unnest([event_id, story_id]) from {{ ref('updated_events') }})
order by old_id
