-- One row per event and link in its posts. `is_media` marks a picture or a video.
{% import 'macros/links.sql' as links with context %}
select event_id, first(link order by uses desc, link) as link, site, is_media, {{ links.reach() }}
from (select *, count(*) over (partition by event_id, link) as uses from {{ links.carried() }})
group by event_id, site, is_media, page
