-- One row per story whose enriched posts make it clear where it took place.
{% from 'macros/scene.sql' import scenes %}
{% set members %}(select story_id as id, post_id from {{ stored('event_posts') }} join {{ stored('events') }} using (event_id)){% endset %}
{{ scenes(members, stored('post_entities'), 'story_id') }}
