-- One row per sentence of a typical post, without what a headline would leave out, and how far its post reads as a report.
{% set titles = tuning.titles %}
with posts as (
    select
        group_id,
        place,
        regexp_replace(left(text, {{ titles.read_characters }}), $markdown, '\1', 'g') as text,
        if(regexp_matches(text, $jesting), {{ titles.jest }}, 1) * if(regexp_matches(text, $reporting), 1, {{ titles.remark }})
        * pow(copies, {{ titles.copies_power }}) as trust
    from {{ ref('typical_texts') }}
),

parted as (
    select group_id, place, trust, unnest(string_split(regexp_replace(text, $sentence_break, chr(10), 'g'), chr(10))) as passage
    from posts
),

sentences as (
    select group_id, place, trust, unnest(regexp_extract_all(passage, $sentence)) as sentence
    from parted
    where length(passage) >= {{ titles.fewest_characters }}
),

trimmed as (
    select group_id, place, trust, regexp_replace(regexp_replace(sentence, $leading_clutter, ''), $trailing_clutter, '') as sentence
    from sentences
),

-- A hashtag at the end may be the last word or a signature, so the sentence is tried with it and without.
unsigned as (
    select * from trimmed
    union all
    select group_id, place, trust * {{ titles.shortened }}, rtrim(regexp_replace(sentence, $sign_off, ''), '., ')
    from trimmed
    where regexp_matches(sentence, $sign_off)
)

-- In `plain`, a hashtag such as #VeteransDay is the words that it is made of.
select
    *,
    if(
        contains(sentence, '#'),
        array_to_string(list_transform(
            string_split(sentence, ' '), lambda word: if(contains(word, '#'), regexp_replace(word, $hump, '\1\3 \2\4', 'g'), word)
        ), ' '),
        sentence
    ).replace('#', '') as plain
from (
    select group_id, regexp_replace(sentence, '\s\s+|\t', ' ', 'g') as sentence, min(place) as place, max(trust) as trust, count(*) as posts
    from unsigned
    where length(sentence) >= {{ titles.fewest_characters }}
    group by all
)
