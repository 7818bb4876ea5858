-- One row per phrase in a text that reads as a date, in lower case.
{% from 'macros/entities.sql' import matches %}
with dated as (
    select text_id, text, regexp_matches(text, $past_tense) and not regexp_matches(text, $future_tense) as looks_back
    from {{ ref('entity_texts') }}
    where regexp_matches(text, $date_pattern)
),

phrases as (
    select *, regexp_replace(lower(part), '[ \x{A0}]+', ' ', 'g') as phrase
    from {{ matches('dated', '$date_pattern') }}
)

select text_id, start_char, end_char, phrase, looks_back
from phrases
where not regexp_matches(text_before, $not_before_date)
    and not regexp_matches(text_after, $not_after_date)
    and case
        -- In lower case these are mostly verbs.
        when regexp_full_match(part, '(\d+ |(?i:this|last|next) )?(may|march|mar)( \d\d?)?') then false
        when regexp_full_match(phrase, $month_pattern) then regexp_matches(text_before, $before_month)
        when regexp_full_match(phrase, '\d+')
            then regexp_matches(text_before, $before_year) and not regexp_matches(text_after, $after_amount)
        when regexp_full_match(phrase, '\d+/\d+')
            then regexp_matches(text_before, $before_day) and phrase not in ('9/11', '24/7')
        when phrase like 'in %'
            then not looks_back and regexp_matches(phrase, 'day|week') and phrase not like 'in a%'
        -- "The last week" is a stretch of time.
        when regexp_matches(phrase, '^(last|next) ')
            then not regexp_matches(text_before, '(?i)\b(the|my|our|your|his|her|their) $')
        else true
    end
