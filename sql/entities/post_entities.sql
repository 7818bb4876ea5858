-- One row per mention of a person, organization, location or date.
select post_id, kind, coalesce(mentions.name, dates.name) as name, start_char, end_char, lat, lon, place_type, region, country
from {{ ref('text_mentions') }} as mentions
join {{ ref('entity_posts') }} using (text_id)
left join {{ ref('resolved_dates') }} as dates using (phrase, looks_back, day_posted)
where coalesce(mentions.name, dates.name) is not null
