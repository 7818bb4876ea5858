-- One row per post and term whose last few uses, by different voices, came far sooner than usual.
{# The first use starts the clock, so it is no evidence. Echoes add to the voices, but never more than double them. #}
{% import 'macros/alerts.sql' as alerts with context %}
{% from 'macros/surprise.sql' import surprise %}
with lengths as (
    select
        term,
        post,
        start,
        sum(if(is_echo, 0, weight)) over back as voices,
        sum(if(is_echo, weight, 0)) over back as echoes,
        voices + least({{ tuning.echo_weight }}::double * echoes, voices) - 1 as seen,
        {{ alerts.expected('uses', 'start', 'prior_posts') }} as expected
    from {{ ref('recent_uses') }}
    window back as (partition by term, post order by uses)
),

scored as (
    select term, post, start, round({{ surprise('seen', 'expected') }}, 6) as evidence
    from lengths
    where voices >= {{ tuning.fewest_voices }} and seen >= {{ tuning.least_rise }} * expected
)

select term, post, max(evidence) as evidence, max_by(start, (evidence, start)) as start
from scored
where evidence >= $evidence
group by term, post
