-- One row per pair of texts of which one stops in the middle of a clause of the other, with no ellipsis to say so.
{% from 'macros/duplicates.sql' import is_among, is_place %}
{% set unspaced = '[' ~ rules.UNSPACED ~ ']' %}
with long_texts as not materialized (
    select *, nullif(regexp_extract(clean, $long_opening), '') as opening
    from {{ ref('compared_texts') }}
    where size <= $longest_text
),

starts as materialized (
    select claim, if(opening is null, null, hash(opening)) as opening, length(start) as letters, hash(start) as key
    from (select *, regexp_replace(clean || ' ', $cut_stop_word || '| $', '') as start from long_texts where not is_cut)
),

-- Whole strings are looked up, so a flood of posts with one opening never meets itself pair by pair.
beginnings as materialized (
    select claim, text_id, clean, words, left(clean, letters) as start
    from long_texts
    join (select distinct opening, letters from starts) as lengths on lengths.opening = hash(long_texts.opening)
    where letters < size and {{ is_among('hash(left(clean, letters))', 'select key from starts where opening is not null') }}
),

cuts as materialized (
    select claim, key, text
    from (from starts where opening is not null and key in (select hash(start) from beginnings))
    join {{ ref('compared_texts') }} using (claim)
    join {{ ref('posts') }} on id = text_id
),

pairs as (
    select
        cuts.claim as copy,
        whole.claim as original,
        start,
        posts.text,
        substr(clean, length(start) + 1) as lost,
        split_part(substr(concat_ws('|', regexp_extract_all(words, '[^| ](?:[^|]*[^| ])?')), length(start) + 1), '|', 1) as lost_of_clause,
        not starts_with(lost, ' ') and not regexp_matches(lost, '^{{ unspaced }}') as is_inside_word,
        if(is_inside_word, regexp_extract(start, '\S*$'), '') as stump,
        stump || split_part(ltrim(lost), ' ', 1) as next_word
    from cuts
    join beginnings as whole on hash(start) = key and cuts.claim <> whole.claim
    join {{ ref('posts') }} as posts on id = text_id
    -- A text that ends in a full stop, a bracket or an emoji is taken to be whole.
    where regexp_matches(regexp_replace(cuts.text, {{ rules.LINK | literal }}, '', 'g'), '[\pL\pM\pN,]\s*$')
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
        and not (length(stump) >= 4 and {{ is_place('stump', ref('place_keys')) }} and {{ is_place('next_word', ref('place_keys')) }})
    else
        copy > original
        and contains(text, next_word)
        and not regexp_matches(regexp_replace(lost_of_clause, '{{ unspaced }}', ' ', 'g'), $telling)
        and not regexp_matches(next_word, $telling_ideograph)
end
