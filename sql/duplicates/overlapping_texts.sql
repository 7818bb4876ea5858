-- One row per pair of texts of which one is the other cut off, or with harmless clauses around it.
{% from 'macros/duplicates.sql' import cleaned, harmless, is_among, is_place, lead_in_pattern %}
-- Each text from each pause at which a text that it copies could start. There are too many to keep in memory.
with tails as not materialized (
    select * exclude (head, clean), {{ cleaned('head') }} as lead_in, if(lead_in = '', clean, clean[length(lead_in) + 2:]) as tail
    from (
        select claim, is_cut, clean, sign_offs, unnest([
            ' ',
            {% for count in range(1, added_words + 1) %}
            regexp_extract(words, {{ lead_in_pattern(count) }}),
            {% endfor %}
        ]) as head
        from (
            select *, list_transform(list_filter([
                {% for count in range(1, added_words + 1) %}
                regexp_extract(words, ' \| (?:[^| ]+ [| ]*){{ '{%d}' % count }}$'),
                {% endfor %}
            ], lambda foot: foot <> ''), lambda foot: {{ cleaned('foot') }}) as sign_offs
            from {{ ref('compared_texts') }}
            where size <= $longest_text
        )
    )
    where head <> ''
),

-- Both searches look up whole strings, so a flood of posts with one opening never meets itself pair by pair.
trimmed as materialized (
    select *
    from (
        select claim, lead_in, sign_off, if(sign_off = '', tail, left(tail, -length(sign_off) - 1)) as core
        from (select *, unnest(if(lead_in = '', sign_offs, list_append(sign_offs, ''))) as sign_off from tails)
    )
    where {{ is_among('hash(core)', 'select hash(clean) from ' ~ ref('compared_texts')) }}
),

extended as (
    select trimmed.claim as longer, texts.claim as shorter, core as shared, [lead_in, sign_off] as differing
    from trimmed
    join {{ ref('compared_texts') }} as texts on clean = core
    where regexp_matches(core, $opening) and {{ harmless('lead_in') }} and {{ harmless('sign_off') }}
),

opened as not materialized (
    select claim, is_cut, lead_in, tail, nullif(regexp_extract(tail, $opening), '') as first_words
    from tails
),

cuts as materialized (
    from opened where is_cut and {{ harmless('lead_in') }}
),

beginnings as materialized (
    select claim, lead_in, tail as shared, left(tail, letters) as beginning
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
    where lead_in = ''
    qualify row_number() over (partition by beginning order by claim) <= $most_rivals
),

cut_pairs as (
    select beginnings.claim as longer, cuts.claim as shorter, shared, beginnings.lead_in, tail
    from beginnings
    join cuts on tail = beginning and cuts.lead_in = ''
    where {{ harmless('beginnings.lead_in') }}
    union all
    select first_beginnings.claim, cuts.claim, shared, cuts.lead_in, tail
    from first_beginnings
    join cuts on tail = beginning and cuts.lead_in <> ''
),

-- The last word of a cut may be whole: "Niger..." is not the start of "Nigeria".
cut_off as (
    select longer, shorter, shared, [lead_in, if({{ is_place('completed', ref('place_keys')) }}, last_word, '')] as differing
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
