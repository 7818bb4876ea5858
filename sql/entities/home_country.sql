-- One row, if most of the many unmistakable places that the posts name lie in one country.
with uses as (
    select key, 1 as uses from {{ ref('name_mentions') }} where kind = 'location'
    union all
    select key, uses from {{ ref('known_names') }} where kind = 'location'
),

unmistakable as (
    select key, country_id
    from read_parquet($gazetteer)
    where key in (select key from uses) and level in ('city', 'region')
    qualify weight >= 100 and weight >= 0.9 * sum(weight) over (partition by key)
)

select country_id
from uses
join unmistakable using (key)
group by country_id
qualify sum(uses) >= 50 and sum(uses) > 0.6 * sum(sum(uses)) over ()
