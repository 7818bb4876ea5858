-- One row per story at the start of a round and bursting term of its posts.
{% import 'macros/grouping.sql' as grouping with context %}
{% if round == 1 %}
select group_id, term_id, sum(uses) as uses, sum(uses * lift) as lifts, sum(uses * salience) as saliences
from {{ ref('settled_bursts') }}
join {{ ref('term_bursts') }} using (burst)
semi join {{ ref('significant_groups') }} using (group_id)
group by group_id, term_id
{% else %}
{{ grouping.merged_terms(ref('story_terms', round - 1), ref('story_merges', round - 1)) }}
{% endif %}
