-- One row per message of a stream of X API v2.
-- Recognised by: data.id, data.text, data.created_at
{% import 'macros/x_v2.sql' as v2 with context %}
{{ v2.mapped('[%s]' % field('data', v2.post), field('includes', v2.includes)) }}
