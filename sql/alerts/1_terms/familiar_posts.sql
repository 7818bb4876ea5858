-- One row per early post most of whose words the language knows. Only there does an unknown word show that it is rare.
select post
from (select post, unnest(words) as word from {{ ref('heard_words') }} where post <= {{ tuning.reach }})
left join {{ ref('early_words') }} using (word)
group by post
having count(rate) >= {{ tuning.familiar_share }} * count(*)
