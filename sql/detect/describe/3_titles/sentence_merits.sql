-- One row per sentence that could be a title: its merit. It gains by saying much of what its event's posts say in little space,
-- and by reading like a report. It loses for each word that the other posts do not use, and more for a name.
{% import 'macros/titles.sql' as macros with context %}
{% set titles = tuning.titles %}
with sentences as materialized (
    select *, row_number() over () as sentence_id from {{ ref('sentences') }}
),

uses as (
    select
        sentence_id,
        word,
        weight,
        share,
        coalesce(share, 0) < {{ titles.own_share }} as is_own,
        contains(sentence, word) and word >= 'a' as is_lower_case,
        is_own and not contains(sentence, word) and not starts_with(lowered, word) and not contains(lowered, '#' || word) as is_own_name
    from (select group_id, sentence_id, sentence, lowered, unnest(words) as word from sentences) as used
    left join {{ ref('group_stems') }} as stems on stems.group_id = used.group_id and stem = {{ macros.stem('word') }}
),

said as (
    select
        sentence_id,
        round(pow(sum(share), {{ titles.share_power }}) * pow(sum(weight) * max(weight), {{ titles.telling_power }}), 6) as coverage,
        count_if(is_own) as own_words,
        bool_or(is_lower_case) and not bool_or(is_lower_case and not is_own) as shares_only_names,
        -- With fewer, it is a bare name or has every word in capitals, which then show no names.
        count_if(is_lower_case) >= 2 as is_prose,
        if(is_prose, count_if(is_own_name), 0) as own_names,
        min(word) filter (is_own_name) as own_name
    from uses
    group by sentence_id
    having sum(weight) > 0
),

-- Among many sentences, one that is mostly words of its own is one person's view, unless it has a link and shares more than names.
good as materialized (
    select *, (shares_only_names or not is_linked) and 2 * own_words > len(words) and count(*) over event >= {{ titles.many_sentences }} as is_lone
    from said
    join sentences using (sentence_id)
    window event as (partition by group_id)
    qualify coverage >= {{ titles.least_coverage }} * max(coverage) over event
)

select
    group_id,
    place,
    sentence,
    words,
    if(2 * own_words <= len(words), if(own_names > 0, own_name, nullif(regexp_extract(lowered, '@\w+'), '')), null) as particular,
    if(is_lone, {{ titles.lone }}e0, 1) * {{ macros.factors('sentence', titles.remark_marks) }} as plainness,
    round(
        coverage * trust * plainness
        / (1 + pow(length(sentence) / {{ titles.long_characters }}, 3))
        * pow(least(len(words) / {{ titles.full_words }}, 1), 2)
        * pow({{ titles.density }}, least(len(words) / len(string_split(sentence, ' ')), 1))
        * pow({{ titles.own_word }}, own_words) * pow({{ titles.own_name }}, own_names)
        * pow({{ titles.mark }}, strlen(sentence) - strlen(sentence.replace('#', '').replace('@', '')))
        * if(is_prose, 1, {{ titles.capitalised }})
        * if(sentence = upper(sentence) and sentence <> lowered, {{ titles.shouted }}, 1)
        * {{ macros.factors('sentence', titles.sentence_marks) }},
        6
    ) as merit
from good
