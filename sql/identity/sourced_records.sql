-- One row per cleaned record, with a number of its own and the source that it is from.
{% from 'macros/reading.sql' import number_in %}
{% set line = number_in(ref('cleaned_posts')) if streamed else 'line' %}
select
    rowid as record,
    {% if lines_a_file %}
    ($source_ids::integer[])[({{ line }} - 1) // $lines_a_file + 1] as source_id,
    {% else %}
    $source_ids::integer as source_id,
    {% endif %}
    * replace (case when uri is not null then edited_at end as edited_at)
from {{ ref('cleaned_posts') }}
