-- One row per term of the stream's first posts that the language knows: the posts in which it would be used
-- `prior_uses` times if it were among the stream's own subjects. That many posts of history are made up for it.
{% import 'macros/alerts.sql' as alerts with context %}
with early as (
    select words from {{ ref('heard_words') }} where post <= {{ tuning.reach }}
),

terms as (
    select distinct first, second from ({{ alerts.terms_of('early', '1') }})
)

select
    {{ alerts.term('first', 'second') }} as term,
    {{ tuning.prior_uses }}::double / ({{ tuning.subject_rise }} * {{ tuning.words_per_post }} * least(one.rate, other.rate)
        * if(second is null, 1, {{ tuning.pair_share }}::double)) as prior_posts
from terms
left join {{ ref('early_words') }} as one on one.word = first
left join {{ ref('early_words') }} as other on other.word = second
where prior_posts < {{ tuning.most_prior_posts }}
