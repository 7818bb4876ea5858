-- One row per block that has posts, as stored, with those that changed taken from the window.
select * from {{ stored('blocks') }} anti join {{ ref('renewed_blocks') }} using (block_start)
union all by name
select * from {{ ref('blocks') }} semi join {{ ref('renewed_blocks') }} using (block_start)
order by block_start
