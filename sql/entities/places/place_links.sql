-- One row per key, key named next to it, and place of the first that is near a place of the second.
with pairs as (
    select distinct key, unnest([key_before, key_after]) as other_key from {{ ref('place_settings') }}
),

own as materialized (
    from pairs join {{ ref('place_areas') }} using (key)
),

links as (
    select own.key, other_key, own.place_id, other.place_id as other_id, own.area_id, own.part, other.prior, other.fame, own.fame as own_fame
    from own
    join {{ ref('place_areas') }} as other on other.key = other_key and other.area_id = own.area_id
    where other.place_id <> own.place_id
)

select
    key,
    other_key,
    place_id,
    sum((part * prior)::decimal(18, 12))::double as closeness,
    -- A large city stands for its surroundings, as in "Buffalo, New York" and "Richmond, London".
    bool_or(area_id = other_id or area_id < 0 and fame > greatest(3e6, 10 * own_fame)) as is_inside,
    bool_or(area_id = place_id) as is_around
from links
group by key, other_key, place_id
