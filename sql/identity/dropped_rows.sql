-- One row per post that a file had, and has no more now that it was read again, with the new post that has its id.
-- A post goes if the file was read with other options, or is a corrected table. Another export is no correction:
-- it has new posts among the old ones, or mostly other posts, or its window of time has moved on from the oldest.
{% set most_changed = 1 / 3 %}{# of a text that is retouched; unrelated texts differ in twice as much #}
{% set most_compared = 500 %}{# characters, since the cost grows with their square #}
{% macro wording(post) %}nullif(trim(lower(regexp_replace({{ post }}.text, {{ rules.LINK | literal }}, '', 'g')))[:{{ most_compared }}], ''){% endmacro %}
with had as (
    select
        source_id, post_id, coalesce(given_id, post_id) as given_id, created_at, author, hash(text) as words, uri,
        (source_id, post_id) not in (select (source_id, post_id) from {{ ref('met_rows') }} where not is_new) as is_missing
    from {{ ref('earlier_rows') }} join {{ ref('loaded_posts') }} on id = post_id
),

-- Ids, days and authors recur in exports that number their rows, so only the text shows that a row is the same post.
retouched as (
    select source_id, post_id, successor_id
    from (
        select source_id, had.post_id, new.post_id as successor_id, {{ wording('earlier') }} as was, {{ wording('later') }} as now
        from had
        join {{ ref('met_rows') }} as new using (source_id, given_id, created_at, author)
        join {{ ref('loaded_posts') }} as earlier on earlier.id = had.post_id
        join {{ ref('loaded_posts') }} as later on later.id = new.post_id
        where is_missing and is_new
    )
    where contains(was, now) or contains(now, was) or levenshtein(was, now) <= {{ most_changed }} * greatest(length(was), length(now))
),

missing as (
    select distinct on (had.source_id, had.post_id)
        had.*,
        new.post_id as successor_id,
        coalesce(new.words = had.words or (source_id, had.post_id, new.post_id) in (select (source_id, post_id, successor_id) from retouched), false)
            as is_retouched,
        coalesce(had.created_at <= first_at, false) as is_oldest,
        coalesce(had.created_at > first_at and had.created_at < last_at, false) as is_inside,
        coalesce(new.created_at = had.created_at, false) as is_in_its_place
    from had
    left join (from {{ ref('met_rows') }} where is_new) as new using (source_id, given_id)
    left join (
        select source_id, min(created_at) as first_at, max(created_at) as last_at from {{ ref('met_rows') }} group by source_id
    ) using (source_id)
    where is_missing
    order by had.source_id, had.post_id, is_retouched desc, successor_id
),

-- New posts, but for those that stand where one went: these are edits.
gains as (
    select source_id, count(*) as gained, min(coalesce(created_at, '-infinity')) as gained_from
    from (
        select source_id, created_at, author
        from (select distinct source_id, post_id from {{ stored('post_sources') }} where is_former is null) as now
        semi join missing using (source_id)
        anti join had using (source_id, post_id)
        anti join (select source_id, successor_id as post_id from missing where is_retouched) using (source_id, post_id)
        join {{ ref('loaded_posts') }} on id = now.post_id
        except all
        select source_id, created_at, author from missing where not is_retouched
    )
    group by source_id
),

files as (
    select
        source_id,
        2 * lost <= posts and source_id in (select unnest($sound_ids::integer[])) as is_familiar,
        coalesce(gained_from < until or gained + lost > posts - lost, false) as is_another_export,
        lost_oldest and (gained_from is not null or not lost_inside) as has_moved_on
    from (select source_id, count(*) as posts, coalesce(max(created_at), 'infinity') as until from had group by source_id)
    join (
        select source_id, count(*) filter (not is_retouched) as lost, bool_or(is_oldest) as lost_oldest, bool_or(is_inside) as lost_inside
        from missing group by source_id
    ) using (source_id)
    left join gains using (source_id)
)

select
    source_id,
    post_id,
    uri,
    case when post_id = given_id then successor_id end as successor_id,
    source_id in (select unnest($misread_ids::integer[])) or (
        is_familiar and uri is null
        and (is_retouched or (not is_another_export and (is_in_its_place or is_inside or not has_moved_on)))
    ) as goes
from missing join files using (source_id)
