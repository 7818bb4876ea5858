-- One row per key of a location in the texts and place that it may mean.
-- `rival` is the size of all else that it may mean: an ordinary word, or a place that is not listed.
{% set word_uses_a_head = 0.02 %}{# in a billion words: what the places themselves account for #}
with spacings as (
    select key, case when not bool_and(spelling like '#%') then
        2 * coalesce(sum(uses) filter (regexp_matches(spelling, '\S[ -]\S')), 0) > sum(uses) filter (spelling not like '#%')
    end as is_written_spaced
    from {{ ref('location_names') }}
    group by key
    union all
    select key, any_value(is_spaced)
    from {{ ref('listed_places') }}
    anti join {{ ref('location_names') }} using (key)
    group by key
),

-- "Casa Blanca" is not Casablanca.
listed as (
    select key, place_id, min(word_uses) as word_uses
    from (
        select *, coalesce(is_spaced = is_written_spaced, true) as fits
        from read_parquet($gazetteer)
        join spacings using (key)
        qualify fits = max(fits) over (partition by key)
    )
    group by key, place_id
),

places as materialized (
    from read_parquet($places) where place_id in (select place_id from listed) or place_type in ('region', 'country')
)

select
    key,
    place.* replace (place.lat::double as lat, place.lon::double as lon),
    region.name as region,
    country.name as country,
    region.people as region_people,
    coalesce(country.people, place.people) as country_people,
    greatest(
        min(word_uses) over namesakes - {{ word_uses_a_head }} * sum(place.fame) over namesakes,
        case when length(key) > 3 then habits.lower_rate * 1e9 end,
        0
    -- A short name is more often that of something else.
    ) + case when length(key) > 8 then 500 when length(key) > 6 then 2000 else 8000 end as rival,
    place.fame / (sum(place.fame) over namesakes + rival) as prior
from listed
join places as place using (place_id)
left join {{ ref('word_habits') }} as habits using (key)
left join places as region on region.place_id = place.region_id
left join places as country on country.place_id = place.country_id
window namesakes as (partition by key)
