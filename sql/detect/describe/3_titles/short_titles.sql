-- One row per event: a neutral label of two to five words. It is the run of its title's words, or the two runs, that tell most
-- in the fewest words and are cut most cleanly from the rest.
{% set labels = tuning.labels %}
with words as materialized (
    select
        *,
        sum(gain) over title as gain_so_far,
        sum(size) over title as size_so_far,
        count_if(is_capital) over title as capitals_so_far,
        count_if(opens_clause) over title as clause
    from {{ ref('label_words') }}
    window title as (partition by group_id order by position)
),

runs as materialized (
    select
        first.group_id,
        first.position as first_position,
        last.position as last_position,
        cast(last.size_so_far - first.size_so_far + first.size as integer) as length,
        last.capitals_so_far - first.capitals_so_far + first.is_capital::integer as capitals,
        round(
            last.gain_so_far - first.gain_so_far + first.gain
            - {{ labels.word_cost }} * length - {{ labels.cut_cost }} * (first.start_loss + last.end_loss),
            6
        ) as merit
    from words as first
    join words as last on last.group_id = first.group_id and last.clause = first.clause and last.position >= first.position
    where first.start_loss is not null and last.end_loss is not null and length <= {{ labels.most_words }}
    qualify row_number() over (partition by first.group_id, length order by merit desc, first.position) <= {{ labels.runs_of_a_length }}
),

labels as (
    select group_id, merit, capitals, length, first_position, last_position, 0 as second_first, 0 as second_last from runs where length >= 2
    union all
    select
        one.group_id, one.merit + other.merit - {{ labels.comma_cost }}, one.capitals + other.capitals, one.length + other.length,
        one.first_position, one.last_position, other.first_position, other.last_position
    from runs as one
    join runs as other on other.group_id = one.group_id and other.first_position > one.last_position and one.length + other.length <= {{ labels.most_words }}
),

-- A name alone would be the label of all that happens to its bearer.
best as (
    from (select *, round(merit - if(capitals = length, {{ labels.bare_name_cost }}, 0), 6) as worth from labels)
    qualify row_number() over (partition by group_id order by worth desc, first_position, last_position, second_first, second_last) = 1
),

-- A word in capitals is stressed, and no abbreviation, if far more posts write it in lower case.
stressed as (
    select group_id, position, lower(words.text) as calm
    from words
    join {{ ref('typical_texts') }} as typical using (group_id)
    where words.text = upper(words.text) and length(words.text) > {{ labels.abbreviation_letters }}
    group by all
    having count_if(contains(typical.text, ' ' || lower(words.text))) > 2 * count_if(contains(typical.text, ' ' || words.text))
),

spelt as (
    select
        group_id,
        string_agg(coalesce(calm, text), ' ' order by position) filter (position between first_position and last_position).regexp_replace($elided, '', 'g') as one,
        string_agg(coalesce(calm, text), ' ' order by position) filter (position between second_first and second_last).regexp_replace($elided, '', 'g') as other
    from best
    join words using (group_id)
    left join stressed using (group_id, position)
    group by group_id
)

select group_id, concat_ws(', ', upper(one[1]) || one[2:], other) as label
from spelt
