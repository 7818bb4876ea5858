-- One row per post and term whose last few uses, by different voices, came far sooner than usual.
{# The first use starts the clock, so it is no evidence. Echoes add to the voices, but never more than double them. #}
{% import 'macros/alerts.sql' as alerts with context %}
{% from 'macros/surprise.sql' import surprise %}
with lengths as (
    select
        term,
        post,
        start,
        prior_posts,
        sum((not is_echo)::integer) over back as voices,
        sum(is_echo::integer) over back as echoes,
        voices + least({{ tuning.echo_weight }}::double * echoes, voices) - 1 as seen,
        {{ alerts.expected('uses', 'start', 'prior_posts') }} as expected,
        seen * ln(1 + (least(start, {{ tuning.memory }}) + prior_posts) / greatest(post - start, 1)) as contrast
    from {{ ref('recent_uses') }}
    window back as (partition by term, post order by uses)
),

scored as (
    select term, post, start, prior_posts, round({{ surprise('seen', 'expected') }}, 6) as evidence
    from lengths
    where voices >= {{ tuning.fewest_voices }} and seen >= {{ tuning.least_rise }} * expected and contrast >= {{ tuning.least_contrast }}
)

select term, post, max(evidence) as evidence, max_by(start, (evidence, start)) as start
from scored
where evidence >= {{ alerts.needed_evidence('prior_posts > %d' % tuning.prior_posts) }}
group by term, post
