-- One row per quick use of a term and each of the term's last uses, with what that one counts for. A voice counts once.
{% import 'macros/alerts.sql' as alerts with context %}
with found as (
    select
        quick.*,
        {{ alerts.prior_posts('quick.post') }} as prior_posts,
        heard.voice,
        echoes.post is not null as is_echo,
        tags.post is not null as is_tag
    from {{ ref('quick_uses') }} as quick
    join {{ ref('heard_posts') }} as latest on latest.post = quick.post
    join {{ alerts.so_far('heard_posts') }} as heard on heard.post = start
    left join {{ ref('term_priors') }} as priors on priors.term = quick.term
    left join {{ alerts.so_far('echoes') }} as echoes on echoes.post = start
    left join {{ alerts.so_far('tag_uses') }} as tags on tags.post = start and tags.term = quick.term
    where latest.created_at - heard.created_at <= interval {{ tuning.burst_hours }} hour
)

select
    * exclude (voice, is_tag),
    case when uses > min(uses) over (partition by term, post, voice, is_echo) then 0
        when is_tag then {{ tuning.tag_weight }}::double else 1 end as weight
from found
