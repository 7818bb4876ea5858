{#- The mood of a group of rows that have a post's `label` and `score`. Every table and screen uses these. -#}

{#- A group leans one way when that side leads the other by a fifth of the judged posts.
    It has no label if under a quarter of its posts can be judged. -#}
{% macro columns(posts) -%}
{% set lead %}count(*) filter ({{ posts }}.label = 'positive') - count(*) filter ({{ posts }}.label = 'negative'){% endset %}
count(*) as posts,
    count(*) filter ({{ posts }}.label = 'positive') as positive,
    count(*) filter ({{ posts }}.label = 'neutral') as neutral,
    count(*) filter ({{ posts }}.label = 'negative') as negative,
    count(*) filter ({{ posts }}.label is null) as unjudged,
    case
        when 4 * count({{ posts }}.label) < greatest(count(*), 1) then null
        when 5 * ({{ lead }}) >= count({{ posts }}.label) then 'positive'
        when 5 * ({{ lead }}) <= -count({{ posts }}.label) then 'negative'
        else 'neutral'
    end as label,
    round((1000 * sum({{ posts }}.score::decimal(4, 3)))::double / count({{ posts }}.score)) / 1000 + 0 as score
{%- endmacro %}

{#- One row per post and name, however often the post says it. -#}
{% macro named(mentions) -%}
(select post_id, kind, name, min([lat, lon]) filter (lat is not null) as position from {{ mentions }} group by all)
{%- endmacro %}

{#- Where most of a group's rows of `named` put a place. A few that give a position do not speak for the rest. -#}
{% macro position(named) -%}
{% set positions %}list({{ named }}.position) filter ({{ named }}.position is not null){% endset %}
{% set commonest %}(case when 2 * count({{ named }}.position) >= count(*) then list_mode(list_sort({{ positions }})) end){% endset %}
{{ commonest }}[1] as lat,
    {{ commonest }}[2] as lon
{%- endmacro %}

{% set lists = {'people': 'person', 'organizations': 'organization', 'places': 'location', 'dates': 'date'} %}

{#- One row per post that names something. `name_lists` reads it after a left join. -#}
{% macro names_by_post(mentions) -%}
(select post_id, list({'kind': kind, 'name': name}) as names from {{ mentions }} group by post_id)
{%- endmacro %}

{% macro name_lists() -%}
{% for column, kind in lists.items() %}
coalesce(list_sort(list_distinct([n.name for n in names if n.kind = '{{ kind }}'])), []) as {{ column }}{{ ',' if not loop.last }}
{% endfor %}
{%- endmacro %}
