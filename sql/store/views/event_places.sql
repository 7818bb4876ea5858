-- One row per event whose enriched posts make it clear where it took place.
{% from 'macros/scene.sql' import scenes %}
{% set members %}(select event_id as id, post_id from {{ stored('event_posts') }}){% endset %}
{{ scenes(members, stored('post_entities'), 'event_id') }}
