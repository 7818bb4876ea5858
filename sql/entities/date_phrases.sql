-- One row per phrase in a text that reads as a date, in lower case.
with marked as (
    -- Phrases are the even parts, and what lies between them the odd ones.
    select
        text_id,
        regexp_matches(text, $past_tense) and not regexp_matches(text, $future_tense) as looks_back,
        string_split(
            regexp_replace(replace(text, chr(1), ' '), $date_pattern, chr(1) || '\0' || chr(1), 'g'), chr(1)
        ) as parts
    from {{ ref('entity_texts') }}
    where regexp_matches(text, $date_pattern)
),

parts as (
    select text_id, looks_back, unnest(parts) as part, generate_subscripts(parts, 1) as position
    from marked
),

phrases as (
    select
        text_id,
        looks_back,
        part,
        regexp_replace(lower(part), '[ \x{A0}]+', ' ', 'g') as phrase,
        (sum(length(part)) over in_text)::integer as end_char,
        lag(part) over in_text as text_before,
        lead(part) over in_text as text_after
    from parts
    window in_text as (partition by text_id order by position)
    qualify position % 2 = 0
)

select text_id, end_char - length(part)::integer as start_char, end_char, phrase, looks_back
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
