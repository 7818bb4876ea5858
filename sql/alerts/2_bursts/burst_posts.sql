-- One row per burst and post that it rests on. A burst leads if no other at the same post has more evidence.
with ranked as (
    select *, evidence = max(evidence) over (partition by post) as is_leading from {{ ref('bursts') }}
)

select distinct term, post as burst, is_leading, evidence >= {{ tuning.strong }} * $evidence as is_strong, uses.start as post
from ranked
join {{ ref('recent_uses') }} as uses using (term, post)
where uses.start >= ranked.start
