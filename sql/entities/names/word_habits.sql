-- One row per tagged key of one or two words, with how a sample of all the stored posts writes it.
{% import 'macros/dialect.sql' as dialect %}
{% from 'macros/entities.sql' import name_key %}
with pairs as (
    select before, word, count(*) as uses
    from (
        select {{ dialect.neighbours('words', 'before', 'word') }}
        from (select regexp_extract_all('| ' || text, '[\p{L}\p{N}]+|[^\p{L}\p{N} ]') as words from {{ ref('sampled_texts') }})
    )
    group by before, word
),

keys as (
    select word, {{ name_key('word') }} as key
    from (select word from pairs union select before from pairs)
),

written as (
    select
        own.key,
        uses,
        -- The first word of a sentence has a capital whatever it is.
        case when regexp_matches(before, '^[\p{L}\p{N},]') then pairs.word = lower(pairs.word) end as is_lower,
        list_contains($storm_words, other.key) as follows_storm
    from pairs
    join keys as own using (word)
    join keys as other on other.word = before
    union all
    select other.key || own.key, uses, before || pairs.word = lower(before || pairs.word), false
    from pairs
    join keys as own using (word)
    join keys as other on other.word = before
    where other.key <> '' and own.key <> ''
)

select
    key,
    sum(uses) as uses,
    sum(uses) / (select sum(strlen(text)) from {{ ref('sampled_texts') }}) as uses_a_byte,
    coalesce(sum(uses) filter (is_lower), 0) as lower_uses,
    coalesce(sum(uses) filter (not is_lower), 0) as capital_uses,
    coalesce(sum(uses) filter (follows_storm), 0) as storm_uses,
    lower_uses / (select greatest(sum(uses), 1e5) from pairs) as lower_rate
from written
semi join {{ ref('tagged_names') }} using (key)
group by key
