-- One row: the stop words, filed by their hash.
{% import 'macros/dialect.sql' as dialect %}
with filed as (
    select {{ dialect.bucket_of('word') }} as bucket, list(word order by word) as words
    from {{ words | default("unnest($dropped_words) as dropped (word)") }}
    group by bucket
)

select list(coalesce(words, []) order by bucket) as buckets
from generate_series(1, 256) as buckets (bucket)
left join filed using (bucket)
