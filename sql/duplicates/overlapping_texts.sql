-- One row per pair of texts of which one is the other cut off, or with harmless clauses around it.
{% from 'macros/duplicates.sql' import harmless, is_among, is_place %}
-- Each text from each clause at which a text that it copies could start. There are too many to keep in memory.
with tails as not materialized (
    select claim, skipped, concat_ws(' ', clauses[:skipped]) as lead_in, clauses[skipped + 1:] as rest, is_cut
    from (
        select *, unnest(range(least(len(clauses), $added_words + 1))) as skipped
        from {{ ref('compared_texts') }}
        where length(clean) <= $longest_text
    )
    where if(skipped = 0, true, len(string_split(lead_in, ' ')) <= $added_words)
),

-- Both searches look up whole strings, so a flood of posts with one opening never meets itself pair by pair.
trimmed as materialized (
    select *
    from (
        select claim, lead_in, rest, dropped, concat_ws(' ', rest[:len(rest) - dropped]) as core
        from (select *, unnest(range((skipped = 0)::integer, least(len(rest), $added_words + 1))) as dropped from tails)
    )
    where {{ is_among('hash(core)', 'select hash(clean) from ' ~ ref('compared_texts')) }}
),

extended as (
    select trimmed.claim as longer, texts.claim as shorter, core as shared, [lead_in, sign_off] as differing
    from (select *, concat_ws(' ', rest[len(rest) - dropped + 1:]) as sign_off from trimmed) as trimmed
    join {{ ref('compared_texts') }} as texts on clean = core
    where regexp_matches(core, $opening) and {{ harmless('lead_in') }} and {{ harmless('sign_off') }}
),

opened as not materialized (
    select * exclude (rest), concat_ws(' ', rest) as tail, nullif(regexp_extract(tail, $opening), '') as first_words
    from tails
),

cuts as materialized (
    from opened where is_cut and {{ harmless('lead_in') }}
),

beginnings as materialized (
    select claim, skipped, lead_in, tail as shared, left(tail, letters) as beginning
    from opened
    join (select distinct first_words, length(tail) as letters from cuts) using (first_words)
    where letters <= length(tail)
        and {{ is_among('beginning', 'select tail from cuts where first_words is not null') }}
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
    select beginnings.claim as longer, cuts.claim as shorter, shared, beginnings.lead_in, tail
    from beginnings
    join cuts on tail = beginning and cuts.skipped = 0
    where {{ harmless('beginnings.lead_in') }}
    union all
    select first_beginnings.claim, cuts.claim, shared, cuts.lead_in, tail
    from first_beginnings
    join cuts on tail = beginning and cuts.skipped > 0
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
