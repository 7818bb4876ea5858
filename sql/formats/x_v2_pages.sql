-- One row per post in a page of X API v2, and one for a page that has none.
-- Recognised by: data, includes.users
-- Recognised by: data, meta.newest_id
-- Recognised by: meta.result_count
{% import 'macros/x_v2.sql' as v2 with context %}
{{ v2.mapped(field('data', [v2.post]), field('includes', v2.includes)) }}
