-- One row per early post at which a word's rarity in the language is trusted to hold for the stream. The language must know
-- most of its words, and the stream must have used many different ones: in a narrow stream, rare words are everyday ones.
{% import 'macros/alerts.sql' as alerts with context %}
with first_uses as (
    select min(post) as post from {{ alerts.so_far('term_uses') }} where post <= {{ tuning.reach }} and not is_pair group by term
)

select post
from (select post, unnest(words) as word from {{ ref('heard_words') }} where post <= {{ tuning.reach }})
left join {{ ref('early_words') }} using (word)
where post >= (from first_uses order by post limit 1 offset {{ tuning.wide_vocabulary }})
group by post
having count(rate) >= {{ tuning.familiar_share }} * count(*)
