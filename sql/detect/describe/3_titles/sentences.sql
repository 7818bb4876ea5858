-- One row per sentence of an event's typical posts, without what a headline would leave out, and how far it is trusted to be
-- a report. A report leads with its news, so a sentence is trusted less the later it comes. A quoted post is one of its own.
{% import 'macros/titles.sql' as macros with context %}
{% set titles = tuning.titles %}
with posts as (
    select
        group_id,
        place,
        standing,
        unnest(
            left(text, {{ titles.read_characters }}).regexp_replace($markdown, '\1', 'g').regexp_replace($odd_space, ' ', 'g').regexp_split_to_array($quoting)
        ) as text
    from {{ ref('typical_texts') }}
),

leads as (
    select * replace (if(length(text) > {{ titles.lead_characters }}, left(text, {{ titles.lead_characters }}) || '…', text) as text) from posts
),

passages as (
    select
        group_id,
        place,
        text,
        regexp_matches(regexp_replace(text, $attachment, '', 'g'), $reporting) as is_linked,
        standing * if(is_linked, {{ titles.linked }}, 1) * {{ macros.factors('text', titles.post_marks) }} as trust,
        unnest(regexp_split_to_array(text, $sentence_break)) as passage
    from leads
),

parted as (
    select group_id, place, is_linked, trust, text, unnest(regexp_extract_all(passage, $sentence)) as sentence
    from passages
    where strlen(passage) >= {{ titles.fewest_characters }}
),

-- A hashtag after a word such as "in" ends the sentence. It is hidden while those that are signatures are taken off.
trimmed as materialized (
    select
        group_id,
        place,
        is_linked,
        trust / (1 + strpos(text, sentence) / {{ titles.late_characters }}) as trust,
        if(contains(sentence, '#'), regexp_replace(sentence, $last_tag, '\1' || chr(1) || '\2', 'g'), sentence)
            .regexp_replace($leading_clutter, '').regexp_replace($trailing_clutter, '').replace(chr(1), '#') as sentence
    from parted
),

counted as materialized (
    select
        group_id,
        sentence,
        lower(sentence) as lowered,
        min(place) as place,
        bool_or(is_linked) as is_linked,
        max(trust) * pow(count(*), {{ titles.repeats_power }}) as trust
    from trimmed
    where length(sentence) >= {{ titles.fewest_characters }} and not regexp_matches(sentence, $tags_only)
    group by group_id, sentence
),

-- A sentence's words are those of its post that it has, one for each stem.
worded as materialized (
    select
        counted.*,
        list_filter(typical.words, lambda word: contains(lowered, word)) as words
    from counted
    join {{ ref('typical_texts') }} as typical using (group_id, place)
)

select * exclude (stems) replace (list_filter(words, lambda word, n: list_position(stems, stems[n]) = n) as words)
from (select *, list_transform(words, lambda word: {{ macros.stem('word') }}) as stems from worded)
