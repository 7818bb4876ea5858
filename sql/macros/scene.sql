{#- Where each event or story took place: the smallest place that most of its located posts name or lie in.
    `members` has the columns `id` and `post_id`. -#}
{% macro scenes(members, mentions, id) -%}
{% set least_share = 0.5 %}{# of the posts that name any place #}
{% set least_located = 0.1 %}{# of all the posts #}
{% set least_posts = 3 %}
with located as (
    select distinct id, post_id, name, place_type, region, country, lat, lon
    from {{ members }} as members
    join {{ mentions }} as mentions using (post_id)
    where lat is not null
),

-- A post that names Boulder speaks for Colorado and for the United States too.
support as (
    select id, name, count(distinct post_id) as place_posts
    from (select id, post_id, unnest([name, region, country]) as name from located)
    group by id, name
),

named as (
    select id, name, place_type, region, country, lat, lon, count(*) as naming_posts
    from located
    group by id, name, place_type, region, country, lat, lon
)

select id as {{ id }}, name as place, place_type, region, country, lat, lon, place_posts
from named
join support using (id, name)
join (select id, count(distinct post_id) as located_posts from located group by id) using (id)
join (select id, count(*) as posts from {{ members }} as members group by id) using (id)
where naming_posts >= {{ least_posts }}
    and place_posts > {{ least_share }} * located_posts
    and place_posts >= {{ least_located }} * posts
qualify row_number() over (
    partition by id
    order by
        list_position(['landmark', 'town', 'county', 'region', 'country', 'area'], place_type),
        place_posts desc, naming_posts desc, name, lat, lon
) = 1
{%- endmacro %}
