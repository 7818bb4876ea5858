-- One row per burst and group that is alive on its day: how strongly that term says that a post is about the group.
-- It is the log odds of a post that draws some of its words from the group, against one that draws all from other posts.
-- A burst keeps only the few groups that use its term most, so that the work stays in step with the number of posts.
{% import 'macros/blocks.sql' as blocks with context %}
{% import 'macros/grouping.sql' as grouping with context %}
{% from 'macros/surprise.sql' import exact, surprise %}
{% set refill = tuning.refill %}
with leading_terms as (
    select *
    from ({{ grouping.merged_terms(ref('group_terms', round), ref('group_merges', round)) }})
    where uses >= {{ tuning.merge.fewest_uses }}
    qualify row_number() over (partition by group_id order by lifts desc, term_id) <= {{ refill.group_terms }}
),

odds as (
    select
        group_id,
        term_id,
        uses,
        words * word_share * (1 - {{ refill.own_share_removed }} * least(uses / total, 1)) as by_chance,
        lifts / uses * (uses - {{ refill.discount }}) / by_chance as odds,
        ln(1 + odds * {{ refill.topic_share / (1 - refill.topic_share) }}) * pow(saliences / uses / {{ refill.plain_salience }}, {{ refill.salience_power }}) as evidence,
        {{ blocks.day_at('(early - %s * (middle - early) - %s) * 3600' % (refill.life_spreads, refill.life_hours)) }} as first_day,
        {{ blocks.day_at('(late + %s * (late - middle) + %s) * 3600' % (refill.life_spreads, refill.life_hours)) }} as last_day
    from leading_terms
    join {{ ref('merged_spans', round) }} using (group_id)
    join {{ ref('term_sizes') }} using (term_id)
    where {{ surprise('uses', 'by_chance') }} > {{ refill.least_term_surprise }}
)

select burst, group_id, {{ exact('evidence') }} as evidence
from odds
join {{ ref('term_bursts') }} using (term_id)
where day between first_day and last_day and evidence > {{ refill.least_term_evidence }}
qualify row_number() over (partition by burst order by uses desc, group_id) <= {{ refill.groups_per_burst }}
