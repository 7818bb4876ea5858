-- One row per event: a neutral label of a few words. It is the run of its telling words, with stop words between them,
-- that says most and that most posts use. A second run is added if there is room.
{% set titles = tuning.titles %}
with runs as (
    select
        first.group_id,
        first.posts,
        first.onward[:max(last.position) - first.position + 1] as tokens,
        list_sort(list_distinct(list(part.word))) as words,
        sum(part.weight) as weight
    from {{ ref('label_words') }} as first
    join {{ ref('label_words') }} as last
        on last.clause_id = first.clause_id and last.position - first.position between 0 and {{ titles.label_words - 1 }}
    join {{ ref('label_words') }} as part
        on part.clause_id = first.clause_id and part.position between first.position and last.position
    group by first.group_id, first.posts, first.clause_id, first.position, first.onward, first.rank, last.position, last.rank
    having count(*) = last.rank - first.rank + 1 and count(*) = count(distinct part.word)
),

-- A run that is also written as one hashtag is a name, and gains that hashtag's weight.
spellings as (
    select spelt.* replace (spelt.weight + coalesce(tags.weight, 0) as weight)
    from (
        select group_id, ltrim(array_to_string(tokens, ''), ' -''’') as text, words, weight, len(tokens) as size, sum(posts) as posts
        from runs
        group by all
    ) as spelt
    left join {{ ref('group_words') }} as tags on size > 1 and tags.group_id = spelt.group_id and word = lower(replace(text, ' ', ''))
),

-- Of several spellings, the commonest that is not all in one case is kept. Names come before other words, and numbers after.
phrases as materialized (
    select
        group_id,
        words,
        size,
        weight,
        sum(posts) as support,
        first(text order by text in (lower(text), upper(text)) and length(text) > 4, posts desc, text) as phrase,
        sum(if(regexp_matches(text, '^\p{Lu}\S*(?:(?: \p{Ll}{1,3})? \p{Lu}\S*)*$'), posts, 0)) >= {{ titles.label_name_share }} * support as is_name,
        round(
            weight / pow(len(words), {{ titles.label_brevity }}) * pow(support, {{ titles.label_support_power }}) * pow({{ titles.label_filler }}, size - len(words))
            * if(is_name, {{ titles.label_name }}, 1) * if(regexp_matches(phrase, '(?:^| )[0-9]'), {{ titles.label_number }}, 1)
            * if(regexp_matches(phrase, '[^0-9 .,:%-]'), 1, {{ titles.label_only_numbers }}),
            6
        ) as merit
    from spellings
    group by group_id, lower(text), words, size, weight
    qualify row_number() over (partition by group_id order by merit desc, phrase) <= {{ titles.label_phrases }}
),

-- A phrase that is nearly always part of a longer one is not whole.
whole as materialized (
    select part.*
    from phrases as part
    anti join phrases as longer
        on longer.group_id = part.group_id and longer.size > part.size and contains(lower(longer.phrase), lower(part.phrase))
        and longer.support >= {{ titles.label_whole_share }} * part.support and (longer.is_name or not part.is_name or part.size = 1)
),

main as (
    from whole qualify row_number() over (partition by group_id order by size > 1 or is_name desc, merit desc, phrase) = 1
),

-- A second phrase is added to a single word, and to a longer label if it tells nearly as much and one of the two is a name.
extra as (
    select main.group_id, other.phrase, other.is_name and not main.is_name as leads
    from main
    join whole as other on other.group_id = main.group_id
    where main.size + other.size <= {{ titles.label_words }} and not list_has_any(main.words, other.words)
        and (
            main.size = 1
            or (main.is_name or other.is_name)
            and other.weight / len(other.words) >= {{ titles.label_extra }} * main.weight / len(main.words)
            and other.support >= {{ titles.label_extra_support }} * main.support
        )
    qualify row_number() over (partition by main.group_id order by other.merit desc, other.phrase) = 1
)

select group_id, upper(label[1]) || label[2:] as label
from (
    select group_id, if(leads, concat_ws(', ', extra.phrase, main.phrase), concat_ws(', ', main.phrase, extra.phrase)) as label
    from main
    left join extra using (group_id)
)
