-- One row per name, kind and position that other posts already have, so that new posts agree with them.
{% from 'macros/entities.sql' import name_key %}
select {{ name_key('name') }} as key, name, kind, lat, lon, count(*) as uses
from {{ stored('post_entities') }}
where kind <> 'date' and post_id not in (select id from {{ ref('posts') }})
group by name, kind, lat, lon
