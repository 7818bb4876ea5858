-- One row per key, event and place that the key may mean there, with odds from all but the post itself.
-- They estimate the share of all mentions that are of the place, and `rival_odds` the share that mean none listed.
{% set anywhere = 3e-11 %}{# for each unit of fame #}
{% set close_weight = 3 %}{# of the event, and of the places named next to this one, against the whole collection #}
{% set least_company = 0.15 %}{# of a name's uses, before their neighbours speak for the rest #}
{% set least_people = 2e7 %}{# so that a small area does not make every place in it doubtful #}
with uses as (
    select key, event_id, sum(uses) as uses from {{ ref('place_settings') }} group by key, event_id
),

options as (
    select key, event_id, place_id, uses, fame, rival, place_type, prior from uses join {{ ref('place_candidates') }} using (key)
),

shares as (
    select distinct event_id, area_id, area_share from {{ ref('area_shares') }}
),

-- Within an event a name does not vouch for itself, or "Santiago" would stay in Chile among places in Spain.
surroundings as (
    select
        key,
        options.event_id,
        place_id,
        sum((part * (
            coalesce(whole.area_share, 0)
            + {{ close_weight }} * (coalesce(local.area_share, 0) - coalesce(own.share, 0))
        ))::decimal(18, 12)) as nearness
    from options
    join {{ ref('place_areas') }} as areas using (key, place_id)
    left join (from shares where event_id = 0) as whole on whole.area_id = areas.area_id
    left join (from shares where event_id > 0) as local
        on local.area_id = areas.area_id and local.event_id = options.event_id
    left join {{ ref('area_shares') }} as own
        on own.area_id = local.area_id and own.event_id = local.event_id and own.voice = key
    group by all
),

company as (
    select
        key,
        event_id,
        place_id,
        sum((uses * closeness)::decimal(24, 12)) as closeness,
        sum(uses) as accompanied,
        sum(uses) filter (is_address and is_inside) as addresses
    from (
        select *, unnest([key_before, key_after]) as other_key, unnest([false, begins_address]) as is_address
        from {{ ref('place_settings') }}
    )
    join {{ ref('place_links') }} using (key, other_key)
    group by key, event_id, place_id
),

-- A place that is not listed is as likely as a listed one of its size where the most is said for each person.
densities as (
    select event_id, max(area_share / greatest(area_people, {{ least_people }})) as density
    from shares
    join (select distinct area_id, area_people from {{ ref('place_areas') }} where area_id >= 0) using (area_id)
    group by event_id
)

select
    key,
    event_id,
    place_id,
    (
        {{ anywhere }} * fame
        + coalesce(nearness, 0)
        + case
            when sum(accompanied) over everywhere >= {{ least_company }} * sum(uses) over everywhere
                then {{ close_weight }} * sum(closeness) over everywhere / (sum(uses) over everywhere + 10)
            else 0
        end
    ) * case
        -- Many posts that give a place's address speak for the rest. A few do not.
        when addresses >= greatest(3, 0.1 * uses) then 1000
        when sum(addresses) over everywhere >= greatest(3, 0.1 * sum(uses) over everywhere) then 100
        when place_type = 'country' and prior >= 0.95 then 10  -- Jamaica is not the one in New York
        else 1
    end as odds,
    rival * ({{ anywhere }} + coalesce(greatest(density, (select density from densities where event_id = 0)), 0)) as rival_odds
from options
left join densities using (event_id)
left join surroundings using (key, event_id, place_id)
left join company using (key, event_id, place_id)
window everywhere as (partition by key, place_id)
