-- One row per block that has posts, as stored, with those that changed taken from the window.
with changed as (
    select block_start from {{ ref('changed_blocks') }} where has_new_index
)

select * from {{ stored('blocks') }} anti join changed using (block_start)
union all by name
select * from {{ ref('blocks') }} semi join changed using (block_start)
order by block_start
