-- One row per post: from the stored post_sentiment, or just found where the post is not yet enriched.
{% from 'macros/known.sql' import known with context %}
{{ known('post_sentiment') }}
