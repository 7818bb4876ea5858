-- One row per setting of a location in which it is clear which place is meant.
{% set least_share = 0.8 %}
{% set post_weight = 0.3 %}{# of a place named next to this one in the post #}
with regions as (
    select distinct key from {{ ref('place_candidates') }} where place_type = 'region' and prior >= 0.5
),

weighed as (
    select
        setting,
        odds.place_id,
        rival_odds,
        coalesce(begins_address and later.is_inside, false) as is_addressed,
        begins_address and key_after in (from regions) as needs_address,
        (odds + {{ post_weight }} * (coalesce(earlier.closeness, 0) + coalesce(later.closeness, 0)))
            * case when is_addressed or ends_address and earlier.is_around then 1e6 else 1 end as weight
    from {{ ref('place_settings') }} as settings
    join {{ ref('place_odds') }} as odds using (key, event_id)
    left join {{ ref('place_links') }} as earlier
        on earlier.key = odds.key and earlier.place_id = odds.place_id and earlier.other_key = key_before
    left join {{ ref('place_links') }} as later
        on later.key = odds.key and later.place_id = odds.place_id and later.other_key = key_after
    qualify weight >= {{ least_share }} * (sum(weight) over (partition by setting) + rival_odds)
)

select distinct setting, name, lat, lon, place_type, region, country
from weighed
join {{ ref('place_candidates') }} using (place_id)
-- "Moscow, Ohio": the region that follows holds no such town that we know of.
where not (place_type = 'town' and needs_address and not is_addressed)
