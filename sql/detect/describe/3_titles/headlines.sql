-- One row per event: the sentence that says most of its words in the least space, and reads most like a report.
-- A sentence loses for each word that the other posts do not use, and more for a name, which would be one post's own news.
{% import 'macros/words.sql' as words with context %}
{% set titles = tuning.titles %}
with sentences as materialized (
    select *, row_number() over () as sentence_id, {{ words.words_of('plain') }} as words,
        list_transform(regexp_extract_all(lower(sentence), {{ rules.HASHTAG | literal }}), lambda tag: tag[2:]) as tags
    from {{ ref('sentences') }}
),

said as (
    select
        sentence_id,
        coalesce(sum(weight * share), 0) as weight,
        count(*) filter (weight is null) as own_words,
        count(*) filter (contains(sentence, word)) as lower_case_words,
        coalesce(list(word order by word) filter (weight is null and not contains(sentence, word) and not contains(lower(sentence), '#' || word)), []) as own_capitals
    from (select group_id, sentence_id, sentence, unnest(list_distinct(words || tags)) as word from sentences)
    left join {{ ref('group_words') }} using (group_id, word)
    group by sentence_id
),

scored as (
    select
        group_id,
        place,
        plain,
        weight,
        -- In a headline with every word in capitals, they show no names.
        if(lower_case_words >= 2, own_capitals, []) as own_names,
        pow(weight, {{ titles.coverage_power }}) * trust
        / (1 + pow(length(sentence) / {{ titles.long_characters }}, 3))
        * pow(least(len(list_distinct(words)) / {{ titles.full_words }}, 1), 2)
        * pow({{ titles.own_word }}, own_words) * pow({{ titles.own_name }}, len(own_names))
        * pow({{ titles.repeated_word }}, len(words) - len(list_distinct(words)))
        * pow({{ titles.mark }}, length(sentence) - length(translate(sentence, '#@?!', '')))
        * if(sentence = upper(sentence) and sentence <> lower(sentence), {{ titles.shouted }}, 1)
        * if(regexp_matches(plain, '^\p{Lu}') and not regexp_matches(plain, ' \p{Ll}') and len(words) <= {{ titles.bare_name_words }}, {{ titles.bare_name }}, 1)
        {% for pattern, factor in titles.faults %}
        * if(regexp_matches(sentence, ${{ pattern }}), {{ factor }}, 1)
        {% endfor %}
        as merit
    from sentences
    join said using (sentence_id)
    where weight > 0
),

-- Where nearly all the good sentences have names of their own, as race calls do, the title leaves the names out.
judged as (
    select *, weight >= max(weight) over (partition by group_id) / 2 as is_good from scored
),

best as (
    select
        group_id,
        place,
        if(
            own_names <> [] and count(*) filter (is_good) over whole >= {{ titles.fewest_of_a_kind }}
            and avg((own_names <> [])::integer) filter (is_good) over whole >= {{ titles.named_share }},
            own_names,
            []
        ) as left_out,
        plain
    from judged
    window whole as (partition by group_id)
    qualify row_number() over (partition by group_id order by round(merit, 6) desc, place, plain) = 1
),

worded as (
    select
        group_id,
        place,
        regexp_replace(array_to_string(list_transform(
            string_split(plain, ' '), lambda word: if(regexp_extract(lower(word), '[\pL\pN]+') in left_out, '…', word)
        ), ' '), '…(?: …)+', '…', 'g') as sentence
    from best
)

select
    group_id,
    place,
    if(
        length(sentence) > {{ titles.most_characters }},
        regexp_replace(left(sentence, {{ titles.most_characters }}), ' \S{0,20}$', '') || '…',
        sentence
    ) as title
from worded
