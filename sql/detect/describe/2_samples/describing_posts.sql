-- One row per post of an event's sample of differently worded posts. They are drawn by lot, with a bias to those that fit
-- well and to those that came soon after it broke, which say what happened rather than what people made of it.
{% import 'macros/dialect.sql' as dialect %}
{% from 'macros/surprise.sql' import exact %}
{% set samples = tuning.samples %}
with wordings as (
    select
        group_id,
        min_by(post, lot) as post,
        min(lot) as lot,
        max(score) as score,
        count(*) as copies,
        max(case
            when {{ dialect.seconds('created_at') }} - {{ dialect.seconds('started_at') }} between 0 and {{ samples.early_hours * 3600 }} * $pace
            then {{ samples.early_bias }} else 1
        end) as bias
    from {{ ref('member_posts') }}
    join {{ ref('onsets') }} using (group_id)
    group by group_id, wording
),

drawn as (
    select group_id, post, lot, copies
    from wordings
    qualify row_number() over (partition by group_id order by (lot % 1000003 + 1) / (score * sqrt(copies) * bias), lot)
        <= case when count(*) over (partition by group_id) > {{ samples.large_event }} then {{ samples.large_sample }} else {{ samples.small_sample }} end
)

select group_id, post_id, lot, copies, {{ exact('pow(copies, %s)' % samples.copies_power) }} as weight, words[:{{ tuning.bursts.lead_words }}] as words
from drawn
join {{ ref('post_words') }} using (post)
