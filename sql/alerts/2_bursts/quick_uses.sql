-- One row per quick use of a term and each of its last `uses`, whose post is `start`. A use is quick if it would end a burst
-- were each of those to count in full.
{#  Few uses are that, and only they are looked at closely. A screen spares most uses even this test. It tries three lengths
    against a rate that is surely no higher than the usual one: that of the look back, or of a round number of uses. #}
{% import 'macros/alerts.sql' as alerts with context %}
{% from 'macros/surprise.sql' import surprise %}
{% set fewest = tuning.fewest_voices %}
{% macro start(uses) %}posts[use + (1 - {{ uses }})]{% endmacro %}
{% macro gap(uses) %}(post - {{ start(uses) }}){% endmacro %}
{% macro is_soon(lately) %}
{% for uses in tuning.screened_uses %}
{% set rate = ([lately - uses, 0] | max + tuning.prior_uses) / (tuning.memory + tuning.prior_posts) %}
{{ 'or ' if not loop.first }}use >= {{ uses }} and {{ gap(uses) }} <= {{ [most_expected[loop.index0] / rate, tuning.reach] | min | int }}
{% endfor %}
{% endmacro %}
with uses as (
    select term, posts, unnest(range({{ fewest }}, len(posts) + 1)) as use, unnest(posts[{{ fewest }}:]) as post
    from {{ ref('term_histories') }}
    where len(posts) >= {{ fewest }}
),

screened as (
    select
        *,
        {{ alerts.lately() }} as lately,
        if(lately > {{ tuning.look_back }}, {{ start(tuning.look_back + 1) }}, null) as look_back_post
    from uses
    where case
        when post < $first or {{ gap(fewest) }} > {{ tuning.reach }} or post = posts[use + 1] then false
        when use > {{ tuning.look_back }} and {{ gap(tuning.look_back + 1) }} <= {{ tuning.memory }} then
            {% for uses in tuning.screened_uses %}
            {{ 'or ' if not loop.first }}{{ gap(uses) }} * {{ (tuning.look_back - uses) / most_expected[loop.index0] + 1 }}e0 <= {{ gap(tuning.look_back + 1) }}
            {% endfor %}
        {% for lately in tuning.screened_totals | reverse %}
        when use >= {{ lately }} and {{ gap(lately) }} <= {{ tuning.memory }} then {{ is_soon(lately) }}
        {% endfor %}
        else {{ is_soon(0) }}
    end
),

tried as (
    select
        * exclude (posts),
        {{ alerts.expected('uses', start('uses'), alerts.prior_posts('post', start('uses'), 'null', 'true')) }} as expected
    from (select *, unnest(range({{ fewest }}, least(use, {{ tuning.longest_burst }}) + 1)) as uses from screened)
    where {{ gap('uses') }} <= {{ tuning.reach }}
),

quick as (
    select term, post, any_value(use) as use, any_value(lately) as lately, any_value(look_back_post) as look_back_post, max(uses) as longest
    from tried
    where case when uses - 1 >= {{ tuning.least_rise }} * expected then {{ surprise('(uses - 1)', 'expected') }} >= {{ alerts.needed_evidence('true') }} - 1e-6 end
    group by term, post
)

select term, post, lately, look_back_post, uses, {{ start('uses') }} as start
from (select *, unnest(range(1, longest + 1)) as uses from {{ ref('term_histories') }} join quick using (term))
