-- One row per event whose enriched posts make it clear where it took place.
{% from 'macros/scene.sql' import scenes %}
{% from 'macros/withdrawn.sql' import standing with context %}
{% set members %}(select event_id as id, post_id from {{ standing('event_posts') }}){% endset %}
{{ scenes(members, stored('post_entities'), 'event_id') }}
