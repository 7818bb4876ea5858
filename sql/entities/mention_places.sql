-- One row per location in a text where it is clear which place is meant.
with locations as (
    select
        text_id,
        start_char,
        key,
        -- As in "Paris, Texas".
        case
            when lead(start_char) over in_text - end_char <= 2 then lead(start_char) over in_text
        end as next_start
    from {{ ref('name_mentions') }}
    where kind = 'location'
    window in_text as (partition by text_id order by start_char)
),

candidates as materialized (
    select * from locations join {{ ref('place_candidates') }} using (key)
),

containers as materialized (
    select text_id, start_char, next_start, key, place_id, unnest([region_id, country_id]) as container_id
    from candidates
),

addresses as materialized (
    select inside.text_id, inside.start_char, inside.place_id, inside.next_start, inside.container_id
    from containers as inside
    join candidates as around
        on around.text_id = inside.text_id
        and around.start_char = inside.next_start
        and around.place_id = inside.container_id
    where around.key <> inside.key
),

-- A place and its region or country, anywhere in one text.
neighbours as materialized (
    select text_id, inside.place_id, inside.container_id
    from (select distinct text_id, key, place_id, container_id from containers) as inside
    join (select distinct text_id, key, place_id as container_id from candidates) as around
        using (text_id, container_id)
    where around.key <> inside.key
),

-- "Moscow, Maine": the region that follows holds no such town that we know of.
misplaced as (
    select town.text_id, town.start_char
    from locations as town
    join candidates as around on around.text_id = town.text_id and around.start_char = town.next_start
    anti join addresses on addresses.text_id = town.text_id and addresses.start_char = town.start_char
    where around.level = 'region'
),

weighed as (
    select
        *,
        weight * case
            when (text_id, start_char, place_id) in (
                select text_id, start_char, place_id from addresses
                union all
                select text_id, next_start, container_id from addresses
            ) then 1e6
            when (text_id, place_id) in (
                select text_id, place_id from neighbours
                union all
                select text_id, container_id from neighbours
            ) then 30
            else 1
        end as odds,
        case when country_id in (from {{ ref('home_country') }}) then 20 else 1 end as home_factor
    from candidates
),

shares as (
    select
        *,
        odds / sum(odds) over rivals as share,
        odds * home_factor / sum(odds * home_factor) over rivals as share_at_home
    from weighed
    window rivals as (partition by text_id, start_char)
)

-- A small town must have support: a short name alone may as well be a street, a suburb or an invention.
select
    text_id, start_char, name, lat::double as lat, lon::double as lon,
    case level when 'city' then 'town' when 'continent' then 'area' else level end as place_type,
    (select min(name) from read_parquet($gazetteer) where place_id = shares.region_id) as region,
    (select min(name) from read_parquet($gazetteer) where place_id = shares.country_id) as country
from shares
where not (level = 'city' and (text_id, start_char) in (from misplaced))
    and (share_at_home >= 0.85 or share >= 0.85 and share_at_home > 0.5)
    and odds >= case
        when home_factor = 1 and exists (from {{ ref('home_country') }}) then 300
        when length(key) < 10 then 50
        else 0
    end
