-- One row per post and clause at which a text that it copies could start: a hash of the words that open there.
{% from 'macros/duplicates.sql' import harmless %}
with starts as (
    select post_id, clauses, clean, unnest(range(least(len(clauses), $added_words + 1))) as skipped
    from {{ ref('comparable_posts') }}
),

tails as (
    select post_id, skipped, if(skipped = 0, clean, concat_ws(' ', clauses[skipped + 1:])) as tail
    from starts
    where skipped = 0 or {{ harmless("concat_ws(' ', clauses[:skipped])") }}
),

opened as (
    select *, regexp_extract(tail, '^(?:\S+ ){{ '{%d}' % (shared_words - 1) }}\S+') as opening
    from tails
)

select post_id, skipped, md5_number_lower(if(opening = '', tail, opening)) as opening
from opened
where skipped = 0 or opening <> ''
