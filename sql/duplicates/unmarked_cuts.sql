-- One row per pair of texts of which one stops in the middle of a clause of the other, with no ellipsis to say so.
{% from 'macros/duplicates.sql' import is_place %}
{% set unspaced = '[' ~ rules.UNSPACED ~ ']' %}
with long_texts as materialized (
    select claim, text_id, clean, clauses, is_cut, nullif(regexp_extract(clean, $long_opening), '') as opening
    from {{ ref('compared_texts') }}
    where length(clean) <= $longest_text
),

written as materialized (
    select long_texts.*, text
    from long_texts
    join {{ ref('posts') }} on id = text_id
    where opening in (select opening from long_texts group by opening having count(*) > 1)
),

-- A text that ends in a full stop, a bracket or an emoji is taken to be whole.
open_ended as materialized (
    select claim, opening, rtrim(regexp_replace(clean || ' ', $cut_stop_word, '')) as start
    from written
    where not is_cut and regexp_matches(regexp_replace(text, {{ rules.LINK | literal }}, '', 'g'), '[\pL\pM\pN,]\s*$')
),

-- Whole strings are looked up, so a flood of posts with one opening never meets itself pair by pair.
beginnings as (
    select claim, text, clean, clauses, left(clean, letters) as start
    from written
    join (select distinct opening, length(start) as letters from open_ended) using (opening)
    where letters < length(clean) and left(clean, letters) in (select start from open_ended)
),

pairs as (
    select
        cut.claim as copy,
        whole.claim as original,
        start,
        text,
        substr(clean, length(start) + 1) as lost,
        split_part(substr(array_to_string(clauses, '|'), length(start) + 1), '|', 1) as lost_of_clause,
        not starts_with(lost, ' ') and not regexp_matches(lost, '^{{ unspaced }}') as is_inside_word,
        if(is_inside_word, regexp_extract(start, '\S*$'), '') as stump,
        stump || split_part(ltrim(lost), ' ', 1) as next_word
    from open_ended as cut
    join beginnings as whole using (start)
    where cut.claim <> whole.claim
)

-- Half a word shows a cut, unless it could be a number or a name of its own. Between words, a cut cannot be told
-- from a shorter statement, so it must come later, and the rest of the clause must not change what it says.
select copy, original, start as shared, [if(is_inside_word, '', trim(lost_of_clause))] as differing
from pairs
where lost_of_clause <> '' and not regexp_matches(next_word, $meaningful) and case
    when is_inside_word then
        not starts_with(lost, '''')
        and not regexp_matches(stump, '\pN|^@')
        and (contains(lost, ' ') or contains(text, next_word))
        and not (length(stump) >= 4 and {{ is_place('stump') }} and {{ is_place('next_word') }})
    else
        copy > original
        and contains(text, next_word)
        and not regexp_matches(regexp_replace(lost_of_clause, '{{ unspaced }}', ' ', 'g'), $telling)
        and not regexp_matches(next_word, $telling_ideograph)
end
