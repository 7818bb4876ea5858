-- One row per quick use of a term and each of the term's last uses that counts. A voice counts once.
-- A hashtag is an echo, since it often names only the day, a fashion or a campaign.
{% import 'macros/alerts.sql' as alerts with context %}
with counting as (
    select
        quick.term,
        quick.post,
        lately,
        look_back_post,
        echoes.post is not null or tags.post is not null as is_echo,
        min(uses) as uses,
        max(start) as start
    from {{ ref('quick_uses') }} as quick
    join {{ ref('heard_posts') }} as latest on latest.post = quick.post
    join {{ alerts.so_far('heard_posts') }} as heard on heard.post = start
    left join {{ alerts.so_far('echoes') }} as echoes on echoes.post = start
    left join {{ alerts.so_far('tag_uses') }} as tags on tags.post = start and tags.term = quick.term
    where latest.created_at - heard.created_at <= interval {{ tuning.burst_hours }} hour
    group by quick.term, quick.post, lately, look_back_post, is_echo, heard.voice
)

select counting.*, {{ alerts.prior_posts('post', 'start', 'prior_posts', alerts.is_familiar('post')) }} as prior_posts
from counting
left join {{ ref('term_priors') }} using (term)
