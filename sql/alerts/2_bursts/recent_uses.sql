-- One row per quick use of a term and each of the term's last uses, with what that one counts for. A voice counts once.
{% import 'macros/alerts.sql' as alerts with context %}
with quick as (
    select term, post, created_at, use, lately, look_back_post, {{ alerts.prior_posts('post') }} as prior_posts
    from {{ ref('term_uses') }}
    join {{ ref('heard_posts') }} using (post)
    left join {{ ref('term_priors') }} using (term)
    where is_quick
    qualify use = max(use) over (partition by term, post)
),

wanted as (
    select *, unnest(range({{ tuning.longest_burst }}))::integer as back from quick
),

found as (
    select wanted.* exclude (created_at, use, back), back + 1 as uses, earlier.post as start, voice,
        echoes.post is not null as is_echo, tags.post is not null as is_tag
    from wanted
    join {{ ref('term_uses') }} as earlier on earlier.term = wanted.term and earlier.use = wanted.use - back
    join {{ alerts.so_far('heard_posts') }} as heard on heard.post = earlier.post
    left join {{ alerts.so_far('echoes') }} as echoes on echoes.post = earlier.post
    left join {{ alerts.so_far('tag_uses') }} as tags on tags.post = earlier.post and tags.term = earlier.term
    where wanted.post - earlier.post <= {{ tuning.reach }}
        and wanted.created_at - heard.created_at <= interval {{ tuning.burst_hours }} hour
)

select
    * exclude (voice, is_tag),
    case when uses > min(uses) over (partition by term, post, voice, is_echo) then 0
        when is_tag then {{ tuning.tag_weight }}::double else 1 end as weight
from found
