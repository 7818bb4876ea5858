-- One row per event or story that has merged into another, so that an address which names it still leads there.
select old_id, id from {{ stored('merged_ids') }} order by old_id
