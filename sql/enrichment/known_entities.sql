-- One row per mention: from the stored post_entities, or just found where the post is not yet enriched.
{% from 'macros/known.sql' import known with context %}
{{ known('post_entities') }}
