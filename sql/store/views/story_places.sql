-- One row per story whose enriched posts make it clear where it took place.
{% from 'macros/scene.sql' import scenes %}
{% from 'macros/withdrawn.sql' import standing with context %}
{% set members %}(select story_id as id, post_id from {{ stored('event_posts') }} join {{ standing('events') }} using (event_id)){% endset %}
{{ scenes(members, stored('post_entities'), 'story_id') }}
