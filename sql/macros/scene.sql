{#- Where each event or story took place: the smallest place that more of its posts speak for than against.
    `members` has the columns `id` and `post_id`. -#}
{% macro scenes(members, mentions, id) -%}
{% set least_posts = 3 %}
{% set least_named = 0.02 %}{# of all the posts, here and below #}
{% set least_support = 0.1 %}
{% set least_support_if_large = 0.15 %}{# a country is named in passing by posts about anything #}
{% set town_radius = 0.2 %}{# in degrees #}
with located as (
    select distinct id, post_id, name, place_type, region, country, lat, lon
    from {{ members }} as members
    join {{ mentions }} as mentions using (post_id)
    where lat is not null
),

named as (
    select id, name, place_type, region, country, lat, lon, posts, count(*) as naming_posts
    from located
    join (select id, count(*) as posts from {{ members }} as members group by id) using (id)
    group by id, name, place_type, region, country, lat, lon, posts
    having naming_posts >= greatest({{ least_posts }}, {{ least_named }} * posts)
),

-- A post that names Boulder speaks for Colorado too. One that names only Colorado is neither for Boulder nor against.
votes as (
    select
        named.*,
        post_id,
        bool_or(
            list_contains([located.name, located.region, located.country], named.name)
            or named.place_type = 'town' and located.place_type = 'landmark'
                and greatest(abs(named.lat - located.lat), abs(named.lon - located.lon)) < {{ town_radius }}
        ) as is_for,
        bool_and(list_contains([named.region, named.country], located.name)) as is_neither
    from named
    join located using (id)
    group by all
)

select id as {{ id }}, name as place, place_type, region, country, lat, lon, count(*) filter (is_for) as place_posts
from votes
group by id, name, place_type, region, country, lat, lon, posts, naming_posts
having place_posts > count(*) filter (not is_for and not is_neither)
    and place_posts >= posts * case when place_type in ('country', 'area') then {{ least_support_if_large }} else {{ least_support }} end
qualify row_number() over (
    partition by id
    order by
        list_position(['landmark', 'town', 'county', 'region', 'country', 'area'], place_type),
        place_posts desc, naming_posts desc, name, lat, lon
) = 1
{%- endmacro %}
