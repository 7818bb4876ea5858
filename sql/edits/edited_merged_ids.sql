-- One row per id that leads to another, as stored once the corrections are applied.
with merged as (
    select unnest(cast($merged as struct(old_id integer, id integer)[]), recursive := true)
),

followed as (
    select earlier.old_id, coalesce(merged.id, earlier.id) as id
    from {{ stored('merged_ids') }} as earlier
    left join merged on merged.old_id = earlier.id
    union all
    select * from merged
)

select * from followed order by old_id
