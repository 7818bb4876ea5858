-- One row per text that has terms: its label, its score, and the log-odds that it is in English.
{# Weights are whole numbers, so their sums do not depend on the order of the rows. #}
{% import 'macros/dialect.sql' as dialect %}
{% set latin = "a-z\\x{C0}-\\x{24F}\\x{1E00}-\\x{1EFF}" %}
{# DuckDB keeps in memory the side of a join that it expects to be smaller, and it does not foresee how many terms
   a text has. Passed through a list, the weights look like one row. #}
{% macro weights(where) -%}
{% if on_spark is defined %}
select * from {{ ref('sentiment_weights') }} where {{ where }}
{% else %}
select unnest(list(weights), recursive := true) from {{ ref('sentiment_weights') }} as weights where {{ where }}
{% endif %}
{%- endmacro %}
with words as (
    select *, {{ dialect.key('term') }} as word from ({{ weights('next_term is null') }})
),

pairs as (
    select *, {{ dialect.key('term, next_term') }} as pair from ({{ weights('next_term is not null') }})
),

sums as (
    select
        text_id,
        count(*) as terms,
        {% for n in range(units | length) %}
        (coalesce(sum(words.weight_{{ n }}), 0) + coalesce(sum(pairs.weight_{{ n }}), 0))::double as sum_{{ n }},
        {% endfor %}
        sum(case
            when words.english is not null then words.english
            when contains(used.term, '_') then 0
            when strlen(used.term) = length(used.term) then -60  -- unknown, but could be an English word
            when regexp_matches(used.term, '[^{{ latin }}\PL\x{1D400}-\x{1D7FF}]') then -200 * length(used.term)
            when regexp_matches(used.term, '[{{ latin }}]') then -300
            else 0
        end)::double / 100 as english
    from {{ inline('sentiment_terms') }} as used
    left join words on words.word = {{ dialect.key('used.term') }}
    left join pairs on pairs.pair = {{ dialect.key('used.term, used.next_term') }}
    group by text_id
),

-- A text longer than any that the model learnt from is read as a shorter one with the same mix of terms.
scaled as (
    select *, 100 * sqrt(least(terms, {{ longest }}) + {{ padding }}) * greatest(terms / {{ longest }}, 1) as scale
    from sums
),

units as (
    select
        text_id,
        english,
        {% for unit in units %}
        greatest(sum_{{ loop.index0 }} / scale + {{ unit.offset }}, 0) as unit_{{ loop.index0 }}{{ ',' if not loop.last }}
        {% endfor %}
    from scaled
),

-- Against neutral.
odds as (
    select
        text_id,
        english,
        {% for side in ['negative', 'positive'] %}
        exp(least({{ intercepts[side] }}{% for unit in units %} + {{ unit[side] }} * unit_{{ loop.index0 }}{% endfor %}, 30)) as {{ side }}{{ ',' if not loop.last }}
        {% endfor %}
    from units
)

select
    text_id,
    case
        when greatest(negative, positive) <= 1 then 'neutral'
        when positive > negative then 'positive'
        else 'negative'
    end as label,
    round((positive - negative) / (1 + positive + negative), 3) as score,
    english
from odds
