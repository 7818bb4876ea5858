-- One row per event: a neutral label of a few words. It is the run of its telling words, with stop words between them,
-- that says most and that most posts use. If a still more telling word is not in the run, that word goes before it.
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

spellings as (
    select group_id, ltrim(array_to_string(tokens, ''), ' -''’') as text, words, weight, len(tokens) as size, sum(posts) as posts
    from runs
    group by all
),

-- Of several spellings, the commonest that is not all in one case is kept.
phrases as materialized (
    select
        group_id,
        words,
        size,
        weight,
        first(text order by text in (lower(text), upper(text)) and length(text) > 4, posts desc, text) as text,
        round(weight * pow(sum(posts), {{ titles.label_support_power }}) * pow({{ titles.label_filler }}, size - len(words))
            * if(regexp_matches(any_value(text), '\pL'), 1, {{ titles.label_filler }} / size), 6) as merit
    from spellings
    group by group_id, lower(text), words, size, weight
),

main as (
    from phrases qualify row_number() over (partition by group_id order by size > 1 desc, merit desc, text) = 1
),

-- A second phrase is added if it says enough that the first does not.
extra as (
    select main.group_id, other.text, other.weight > main.weight as leads
    from main
    join phrases as other on other.group_id = main.group_id
    where main.size + other.size < {{ titles.label_words }} and regexp_matches(other.text, '\pL') and not list_has_any(main.words, other.words)
        and (main.size = 1 or other.weight / len(other.words) >= {{ titles.label_extra }} * main.weight / len(main.words))
    qualify row_number() over (partition by main.group_id order by other.merit desc, other.text) = 1
)

select group_id, upper(label[1]) || label[2:] as label
from (
    select group_id, if(leads, concat_ws(', ', extra.text, main.text), concat_ws(', ', main.text, extra.text)) as label
    from main
    left join extra using (group_id)
)
