-- At most one row: where the posts make it clear that their event or story took place.
{% from 'macros/scene.sql' import scenes %}
select * exclude (scene)
from (
{{ scenes('(select 0 as id, id as post_id from ' ~ ref('posts') ~ ' as posts)', ref('known_entities'), 'scene') }}
)
