-- One row per link, site and hashtag among the commonest of its kind in a shown event.
with carried as (
    select event_id, 'link' as kind, link as name, posts from {{ ref('event_links') }} where not is_media
    union all
    select event_id, 'site', site, posts from {{ ref('event_sites') }}
    union all
    select event_id, 'hashtag', hashtag, posts from {{ ref('event_hashtags') }}
)

from carried
qualify row_number() over (partition by event_id, kind order by posts desc, name) <= if(kind = 'link', 4, 8)
    and (posts > 1 or max(posts) over (partition by event_id, kind) = 1)
