-- One row per place and key by which it is known.
with keyed as (
    select {{ name_key('spelling') }} as key, *
    from read_json($spellings, sample_size = -1)
    qualify not is_rare or weight > 10 * coalesce(max(weight) filter (not is_rare) over (partition by key), 0)
)

select distinct
    key,
    place_id::integer as place_id,
    name,
    level,
    lat::decimal(5, 2) as lat,
    lon::decimal(5, 2) as lon,
    (weight // 1000 + 1)::integer as weight,
    region_id::integer as region_id,
    country_id::integer as country_id
from keyed
where key <> ''
order by place_id, key
