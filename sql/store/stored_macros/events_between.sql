-- One row per event that was going on between two times. Either may be NULL.
{% import 'macros/stored_macros.sql' as macros with context %}
{% from 'macros/event_filter.sql' import in_utc, overlaps %}
{% call macros.table_macro('since, until', order='rank') %}
select *
from {{ stored('events') }}
where not is_withdrawn and {{ overlaps(
    "coalesce(" ~ in_utc('since') ~ ", '-infinity')",
    "coalesce(" ~ in_utc('until') ~ ", 'infinity')",
) }}
{% endcall %}
