-- One row per name that the tagger found on Spark, under the key that DuckDB gives its text.
{% import 'macros/dialect.sql' as dialect %}
select {{ dialect.key('text') }} as text_id, start_char, end_char, kind, spelling, chance::decimal(3, 2) as chance
from {{ ref('spark_spans') }}
join {{ ref('spark_texts') }} using (text_id)
