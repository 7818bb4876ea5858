-- One row per quick use of a term and each of the term's last uses that counts. A voice counts once.
-- A hashtag is an echo, since it often names only the day, a fashion or a campaign.
{% import 'macros/alerts.sql' as alerts with context %}
with found as (
    select
        quick.*,
        {{ alerts.prior_posts('quick.post', 'start', 'prior_posts', alerts.is_familiar('quick.post')) }} as prior_posts,
        heard.voice,
        echoes.post is not null or tags.post is not null as is_echo
    from {{ ref('quick_uses') }} as quick
    join {{ ref('heard_posts') }} as latest on latest.post = quick.post
    join {{ alerts.so_far('heard_posts') }} as heard on heard.post = start
    left join {{ ref('term_priors') }} as priors on priors.term = quick.term
    left join {{ alerts.so_far('echoes') }} as echoes on echoes.post = start
    left join {{ alerts.so_far('tag_uses') }} as tags on tags.post = start and tags.term = quick.term
    where latest.created_at - heard.created_at <= interval {{ tuning.burst_hours }} hour
)

select * exclude (voice)
from found
qualify uses = min(uses) over (partition by term, post, voice, is_echo)
