-- One row per pair of texts of which one is the other cut off, or with harmless clauses around it.
{% from 'macros/duplicates.sql' import harmless, is_place %}
with starts as materialized (
    select claim, is_cut, skipped, concat_ws(' ', clauses[:skipped]) as lead_in, clauses[skipped + 1:] as rest
    from (
        select *, unnest(range(least(len(clauses), $added_words + 1))) as skipped
        from {{ ref('compared_texts') }}
        where length(clean) <= $longest_text
    )
),

-- Each text from each clause at which a text that it copies could start, with the words that open there.
tails as materialized (
    select *, concat_ws(' ', rest) as tail, nullif(regexp_extract(tail, $opening), '') as first_words
    from starts
    where if(skipped = 0, true, {{ harmless('lead_in') }})
),

-- Both searches look up whole strings, so a flood of posts with one opening never meets itself pair by pair.
trimmed as (
    select claim, lead_in, concat_ws(' ', rest[:len(rest) - dropped]) as core, substr(tail, length(core) + 2) as sign_off
    from (select *, unnest(range(least(len(rest), $added_words + 1))) as dropped from tails)
    where skipped + dropped > 0
),

extended as (
    select trimmed.claim as longer, tails.claim as shorter, core as shared, [trimmed.lead_in, sign_off] as differing
    from trimmed
    join tails on tails.tail = trimmed.core and tails.skipped = 0
    -- The test names both sides so that it runs after the join, on few rows.
    where if(first_words is null, false, {{ harmless('sign_off') }})
),

cut_lengths as (
    select distinct first_words, length(tail) as letters from tails where is_cut
),

beginnings as materialized (
    select claim, skipped, lead_in, tail as shared, left(tail, letters) as beginning
    from tails
    join cut_lengths using (first_words)
    where letters <= length(tail)
        and beginning in (select tail from tails where is_cut)
        and not regexp_matches(tail[letters:letters + 1], '\pN[^ ]')  -- "12..." is not the start of "120"
),

-- Many cuts with different lead-ins may share a beginning with many texts, so they meet only the first few.
first_beginnings as (
    select *
    from beginnings
    where skipped = 0
    qualify row_number() over (partition by beginning order by claim) <= $most_rivals
),

cut_pairs as (
    select beginnings.claim as longer, tails.claim as shorter, shared, beginnings.lead_in, tail
    from beginnings
    join tails on tail = beginning and is_cut and tails.skipped = 0
    union all
    select first_beginnings.claim, tails.claim, shared, tails.lead_in, tail
    from first_beginnings
    join tails on tail = beginning and is_cut and tails.skipped > 0
),

-- The last word of a cut may be whole: "Niger..." is not the start of "Nigeria".
cut_off as (
    select longer, shorter, shared, [lead_in, if({{ is_place('completed') }}, last_word, '')] as differing
    from (
        select
            *,
            regexp_extract(tail, '\S{4,}$') as last_word,
            last_word || split_part(shared[length(tail) + 1:], ' ', 1) as completed
        from cut_pairs
    )
)

select greatest(longer, shorter) as copy, least(longer, shorter) as original, shared, differing
from (from extended union all from cut_off)
where longer <> shorter
