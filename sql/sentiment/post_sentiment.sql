-- One row per post: its label and score from a linear model, or NULL if it is not in English or has no terms.
{# Weights are whole hundredths of a log-odds, so their sums do not depend on the order of the rows. #}
with weights as (
    from read_parquet($sentiment_weights)
),

sums as (
    select
        post_id,
        sqrt(count(*) + 12) as size,
        sum(coalesce(negative, 0))::double / 100 as negative,
        sum(coalesce(positive, 0))::double / 100 as positive,
        sum(case
            when english is not null then english
            when strlen(term) = length(term) then -60  -- unknown, but could be an English word
            when regexp_matches(term, '[^\p{Latin}\p{Common}\pM]') then -200 * length(term)
            when regexp_matches(term, '\p{Latin}') then -300
            else 0
        end)::double / 100 as english
    from {{ inline('sentiment_terms') }}
    left join weights using (term)
    group by post_id
),

odds as (
    -- Against neutral. The row with no term holds the intercepts.
    select
        post_id,
        sums.english,
        exp(least(base.negative / 100 + sums.negative / size, 30)) as negative,
        exp(least(base.positive / 100 + sums.positive / size, 30)) as positive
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
        when posts.lang ilike 'en%' then -5
        when regexp_matches(posts.lang, '^[a-zA-Z]{2}\b') then 8
        else -0.5
    end
