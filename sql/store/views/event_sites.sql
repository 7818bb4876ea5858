-- One row per event and site that its posts link to, other than for a picture or a video.
{% import 'macros/links.sql' as links with context %}
select event_id, site, count(distinct page) as links, {{ links.reach() }}
from {{ links.carried() }}
where not is_media
group by event_id, site
