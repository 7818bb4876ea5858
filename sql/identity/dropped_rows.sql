-- One row per post that a file had, and has no more now that it was read again, with the new post that has its id.
-- A post goes if the file was read with other options, or is a corrected table: one that still has half of its
-- posts. Posts from before the table's first one stay, as in an export of the last seven days.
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
            as is_retouched
    from missing
    left join (from {{ ref('met_rows') }} where is_new) as new using (source_id, given_id)
    order by missing.source_id, missing.post_id, is_retouched desc, successor_id
),

files as (
    select source_id, first_at, 2 * lost <= had and source_id in (select unnest($sound_ids::integer[])) as is_corrected
    from (select source_id, count(*) as had from {{ ref('earlier_rows') }} group by source_id)
    join (select source_id, count(*) filter (not is_retouched) as lost from followed group by source_id) using (source_id)
    left join (select source_id, min(created_at) as first_at from {{ ref('met_rows') }} group by source_id) using (source_id)
)

select
    source_id,
    post_id,
    uri,
    case when post_id = given_id then successor_id end as successor_id,
    source_id in (select unnest($misread_ids::integer[]))
        or coalesce(is_corrected and uri is null and (is_retouched or created_at >= first_at), false) as goes
from followed join files using (source_id)
