-- One row per event on the page: where it took place, who posted and spread it, what it carried, and its groups.
with authors as (
    select
        event_id,
        list(first_post_id order by arrival) filter (is_early) as first_posts,
        list((author, times_reposted) order by times_reposted desc, author) filter (is_reposted) as reposted,
        list((author, reposts_made) order by reposts_made desc, author) filter (is_reposting) as reposting
    from {{ ref('shown_authors') }}
    group by event_id
),

spread as (
    select event_id, list(struct_pack(post_id, reposts, reposts_seen, reposted_by) order by place) as spread
    from {{ ref('shown_spread') }}
    group by event_id
),

carried as (
    select event_id, list(struct_pack(kind, name, posts) order by posts desc, name, kind) as carried
    from {{ ref('shown_carried') }}
    group by event_id
),

{% if by %}
groups as (
    select
        event_id,
        list(
            struct_pack(value, posts, share, usual_share, times_usual, arrival, first_post_id, positive, neutral, negative, words)
            order by place
        ) as groups
    from {{ ref('shown_groups') }}
    group by event_id
),

{% endif %}
places as (
    select event_id, struct_pack(name := place, place_type, region, country, lat, lon) as place from {{ ref('event_places') }}
)

select
    place,
    {% for name in ('first_posts', 'reposted', 'reposting', 'spread', 'carried') %}
    coalesce({{ name }}, []) as {{ name }},
    {% endfor %}
    {{ 'groups' if by else 'null' }} as groups
from {{ ref('shown_events') }}
left join places using (event_id)
left join authors using (event_id)
left join spread using (event_id)
left join carried using (event_id)
{% if by %}
left join groups using (event_id)
{% endif %}
order by rank
