-- One row per name of a place in Arabic, Cyrillic or Devanagari script, which the tagger cannot read.
{% from 'macros/entities.sql' import is_first_and_longest, matches, name_key %}
{% set least_company = 0.05 %}
{% set letters = '\\x{400}-\\x{45f}\\x{620}-\\x{65f}\\x{900}-\\x{963}' %}
with texts as (
    select text_id, text from {{ ref('entity_texts') }}
    where strlen(text) > length(text) and regexp_matches(text, '[{{ letters }}]')
),

words as materialized (
    select text_id, start_char, end_char, part, text_after in (' ', '_', '-') as goes_on
    from {{ matches('texts', "'[" ~ letters ~ "]+'") }}
),

keys as (
    -- A Russian name has a capital.
    select part, {{ name_key('part') }} as key, not regexp_matches(part, '^[а-яё]') as may_begin
    from (select distinct part from words)
),

runs as (
    select
        text_id,
        start_char,
        [end_char, lead(end_char) over in_text, lead(end_char, 2) over in_text] as ends,
        case when goes_on then key || lead(key) over in_text end as two,
        [key, two, case when lead(goes_on) over in_text then two || lead(key, 2) over in_text end] as run_keys
    from words
    join keys using (part)
    window in_text as (partition by text_id order by start_char)
    qualify may_begin
),

meanings as (
    select key, is_spaced, place_id, country_id, place_type, fame
    from (select key, is_spaced, min(place_id) as place_id from read_parquet($gazetteer) where key >= 'а' group by all)
    join read_parquet($places) using (place_id)
),

found as materialized (
    select *, count(distinct place_id) over (partition by text_id, country_id) > 1 as has_company
    from (
        from (
            select text_id, start_char, unnest(ends) as end_char, unnest(run_keys) as key, unnest([false, true, true]) as is_spaced
            from runs
        )
        join meanings using (key, is_spaced)
        qualify {{ is_first_and_longest() }}
    )
)

-- The Arabic for Seoul also means floods. A real place is now and then named with another of its country.
select text_id, start_char, end_char, key, is_spaced
from found
window namesakes as (partition by place_id)
qualify place_type in ('country', 'area')
    or avg(has_company::integer) over namesakes >= {{ least_company }}
    or fame >= 1e6 and count(*) over namesakes < 1 / {{ least_company }}
