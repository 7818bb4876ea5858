{#- Where each event or story took place: the smallest place that most of its located posts name or lie in.
    `members` has the columns `id` and `post_id`. -#}
{% macro scenes(members, mentions, id) -%}
{% set least_share = 0.5 %}{# of the posts that name any place #}
{% set least_posts = 3 %}
{% set least_named = 0.05 %}{# of all the posts #}
{% set least_named_if_large = 0.2 %}{# a country is named in passing by posts about anything #}
{% set town_radius = 0.2 %}{# in degrees #}
with located as (
    select distinct id, post_id, name, place_type, region, country, lat, lon
    from {{ members }} as members
    join {{ mentions }} as mentions using (post_id)
    where lat is not null
),

named as (
    select id, name, place_type, region, country, lat, lon, count(*) as naming_posts
    from located
    join (select id, count(*) as posts from {{ members }} as members group by id) using (id)
    group by id, name, place_type, region, country, lat, lon, posts
    having naming_posts >= greatest(
        {{ least_posts }},
        posts * case when place_type in ('country', 'area') then {{ least_named_if_large }} else {{ least_named }} end
    )
),

-- A post that names Boulder speaks for Colorado and for the United States too.
supported as (
    select named.*, count(distinct post_id) as place_posts
    from named
    join located using (id)
    where named.name in (located.name, located.region, located.country)
        or named.place_type = 'town' and located.place_type = 'landmark'
            and greatest(abs(named.lat - located.lat), abs(named.lon - located.lon)) < {{ town_radius }}
    group by all
)

select id as {{ id }}, name as place, place_type, region, country, lat, lon, place_posts
from supported
join (select id, count(distinct post_id) as located_posts from located group by id) using (id)
where place_posts > {{ least_share }} * located_posts
qualify row_number() over (
    partition by id
    order by
        list_position(['landmark', 'town', 'county', 'region', 'country', 'area'], place_type) asc nulls last,
        place_posts desc, naming_posts desc, name asc, lat asc, lon asc
) = 1
{%- endmacro %}
