-- One row per id that these records take back, and that their source has not taken back before.
{% import 'macros/identity.sql' as identity %}
select * from ({{ identity.notices(inline('sourced_records'), types, 'source_id') }})
except
select id, is_edit, source_id from {{ stored('withdrawn_posts') }}
