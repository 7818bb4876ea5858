{#- The orders of `topic`. Many people posting one text counts as reposting it; one account repeating it does not. -#}
{% macro by(order, age) -%}
{% if order == 'popular' %}greatest(reposts, voices - 1) + likes desc, {% elif order == 'reposted' %}reposts desc, {% endif %}{{ age }} desc
{%- endmacro %}

{#- What `by` orders a group of copies by. A source gives each repost its original's counts, so they are not added up. -#}
{% macro counts() -%}
greatest(max(reposts), count(*) filter (is_repost)) as reposts,
        coalesce(max(likes), 0) as likes,
        count(distinct coalesce(author, id)) as voices
{%- endmacro %}
