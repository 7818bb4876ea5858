-- One row per post that a file had, and has no more now that it was read again, with the new post that has its id.
-- A post goes if the file was read with other options, or is a corrected table: one that still has half of its posts.
-- If the table has also gained posts, it may have moved on as an export of the last week does, so the oldest stay.
with missing as (
    select source_id, post_id, coalesce(given_id, post_id) as given_id, created_at, author, hash(text) as words, uri
    from {{ ref('earlier_rows') }}
    anti join (from {{ ref('met_rows') }} where not is_new) using (source_id, post_id)
    join {{ ref('loaded_posts') }} on id = post_id
),

followed as (
    select distinct on (missing.source_id, missing.post_id)
        missing.*,
        new.post_id as successor_id,
        coalesce(new.words = missing.words or (new.created_at = missing.created_at and new.author = missing.author), false)
            as is_retouched,
        coalesce(new.created_at = missing.created_at, false) as is_in_its_place
    from missing
    left join (from {{ ref('met_rows') }} where is_new) as new using (source_id, given_id)
    order by missing.source_id, missing.post_id, is_retouched desc, successor_id
),

losses as (
    select source_id, count(*) filter (not is_retouched) as lost, count(*) filter (is_retouched or is_in_its_place) as changed
    from followed
    group by source_id
),

files as (
    select
        source_id,
        2 * lost <= had and source_id in (select unnest($sound_ids::integer[])) as is_corrected,
        has > had + changed as has_gained,
        first_at
    from losses
    join (select source_id, count(*) as had from {{ ref('earlier_rows') }} group by source_id) using (source_id)
    join (
        select source_id, count(distinct post_id) as has
        from {{ stored('post_sources') }} semi join losses using (source_id)
        where is_former is null
        group by source_id
    ) using (source_id)
    left join (select source_id, min(created_at) as first_at from {{ ref('met_rows') }} group by source_id) using (source_id)
)

select
    source_id,
    post_id,
    uri,
    case when post_id = given_id then successor_id end as successor_id,
    source_id in (select unnest($misread_ids::integer[])) or coalesce(
        is_corrected and uri is null and (is_retouched or is_in_its_place or not has_gained or created_at > first_at), false
    ) as goes
from followed join files using (source_id)
