-- One row per post: its label and score from a linear model, or NULL if it is not in English or has no terms.
{#- Weights are whole hundredths of a log-odds, so their sums do not depend on the order of the rows. #}

with weights as (
    from read_parquet($sentiment_weights)
),

sums as (
    select
        post_id,
        count(*) as terms,
        sum(coalesce(word.negative, 0) + coalesce(pair.negative, 0))::double / 100 as negative,
        sum(coalesce(word.positive, 0) + coalesce(pair.positive, 0))::double / 100 as positive,
        sum(case
            when word.english is not null then word.english
            when strlen(t.term) = length(t.term) then -60  -- unknown, but could be an English word
            when regexp_matches(t.term, '[^\p{Latin}\p{Common}\pM]') then -150 * length(t.term)
            when regexp_matches(t.term, '\p{Latin}') then -300
            else 0
        end)::double / 100 as english
    from {{ inline('sentiment_terms') }} as t
    left join weights as word on word.term = t.term and word.next_term is null
    left join weights as pair on pair.term = t.term and pair.next_term = t.next_term
    group by post_id
),

odds as (
    -- Against neutral. The row with no term holds the intercepts.
    select
        post_id,
        sums.english,
        exp(least(base.negative / 100 + sums.negative / sqrt(terms + 4), 30)) as negative,
        exp(least(base.positive / 100 + sums.positive / sqrt(terms + 4), 30)) as positive
    from sums, (from weights where term is null) as base
)

select
    posts.id as post_id,
    case
        when post_id is null then null
        when greatest(negative, positive) <= 1 then 'neutral'
        when positive > negative then 'positive'
        else 'negative'
    end as label,
    round((positive - negative) / (1 + positive + negative), 3) as score
from {{ ref('posts') }} as posts
left join odds
    on odds.post_id = posts.id
    -- A source's language code is often wrong, so it only moves the bar that the words must clear.
    and odds.english > case
        when posts.lang ilike 'en%' then -6
        when regexp_matches(posts.lang, '^[a-zA-Z]{2}\b') then 4
        else -1.5
    end
