{#- What is measured of groups of posts, whichever table holds them. -#}

{#- The groups that a round of merging starts from. -#}
{% macro posts_before(round) %}{{ ref('seeded_posts') if round == 1 else ref('refilled_posts', round - 1) }}{% endmacro %}

{#- A row per group: its size, and when its posts were written. `early` and `late` are a standard deviation from the middle. -#}
{% macro spans(posts) -%}
select group_id, posts, words, hours[1] as early, hours[2] as middle, hours[3] as late
from (
    select group_id, sum(weight) as posts, sum(weight * size) as words, quantile_disc(hour, [0.16, 0.5, 0.84]) as hours
    from {{ posts }}
    group by group_id
) as spans
{%- endmacro %}

{#- A row per group and bursting term of its posts: its weighted uses there, with the sums of their lift and salience. -#}
{% macro terms(posts) -%}
select
    group_id,
    term_id,
    sum(posts.weight) as uses,
    sum(posts.weight * lift) as lifts,
    sum(posts.weight * salience) as saliences
from {{ ref('burst_uses') }}
join {{ posts }} as posts using (post)
join {{ ref('term_bursts') }} as bursts using (burst)
group by group_id, term_id
{%- endmacro %}

{#- Those rows again, after the groups have merged. -#}
{% macro merged_terms(terms, merges) -%}
select merged_id as group_id, term_id, sum(uses) as uses, sum(lifts) as lifts, sum(saliences) as saliences
from {{ terms }}
join {{ merges }} using (group_id)
group by merged_id, term_id
{%- endmacro %}
