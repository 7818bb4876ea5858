-- One row per group of `event_groups` and word that it uses in the event far more than the other groups do.
{% import 'macros/credit.sql' as credit with context %}
{% import 'macros/groups.sql' as groups with context %}
{# What follows RT @name or QT @name inside a text is a quotation. #}
{% set no_words = rules.LINK ~ '|(?s:\\b[qr]t @.*)|' ~ rules.MENTION %}
-- Reposts of one text say its words once.
with texts as (
    select distinct event_id, field, {{ groups.value() }} as value, text
    from {{ credit.members() }}, {{ groups.fields() }}
    where value is not null
),

sized as (
    select
        *,
        count(*) over (partition by event_id, field, value) as own_texts,
        count(*) over (partition by event_id, field) - own_texts as other_texts
    from texts
),

said as (
    select * replace (regexp_replace(replace(lower(text), '’', ''''), {{ no_words | literal }}, ' ', 'g') as text)
    from sized
    where own_texts >= 3 and other_texts >= 3
),

-- Ideographs have no spaces between words, and are taken in pairs.
uses as (
    select
        * exclude (text),
        unnest(list_distinct(list_concat(
            regexp_extract_all(
                regexp_replace(text, '[{{ rules.IDEOGRAPHS }}{{ rules.HIRAGANA }}]+', ' ', 'g'),
                '#?\pL[\pL\pM\pN]{2,}(?:-[\pL\pM\pN]+)*(?:''\pL+)?'
            ),
            flatten([
                [substring(run, place, 2) for place in range(1, length(run))]
                for run in regexp_extract_all(text, '[{{ rules.IDEOGRAPHS }}]{2,}')
            ])
        ))) as word
    from said
),

counted as (
    select *, count(*) as texts, sum(count(*)) over (partition by event_id, field, word) - count(*) as elsewhere
    from uses
    group by event_id, field, value, own_texts, other_texts, word
),

-- The z statistic of the difference between two shares.
tested as (
    select
        *,
        texts::double / own_texts as share,
        elsewhere::double / other_texts as others_share,
        (texts + elsewhere)::double / (own_texts + other_texts) as pooled,
        round((share - others_share) / sqrt(pooled * (1 - pooled) * (1e0 / own_texts + 1e0 / other_texts)), 6) as z
    from counted
    where texts >= 3 and share >= 0.05 and share >= 3 * others_share
)

select
    event_id,
    field,
    value,
    row_number() over (partition by event_id, field, value order by z desc, word) as place,
    word,
    texts,
    round(share, 4) as share,
    round(others_share, 4) as others_share
from tested
where z >= 2.5
