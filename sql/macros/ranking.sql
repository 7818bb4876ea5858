{#- The orders of `topic`. Many people posting one text counts as reposting it; one account repeating it does not. -#}
{% macro by(order, age) -%}
{% if order == 'popular' %}greatest(reposts, voices - 1) + likes desc, {% elif order == 'reposted' %}reposts desc, {% endif %}{{ age }} desc
{%- endmacro %}

{#- The posts that have these ids and places, as the answer quotes them. -#}
{% macro quoted(places) -%}
(
    select
        places.*, created_at, author, text, label, score, repeats, reposts, likes, is_repost, original_author, url
    from {{ places }} as places
    join {{ ref('folded_posts') }} using (id)
    join {{ ref('known_sentiment') }} on post_id = id
)
{%- endmacro %}

{#- What `by` orders a group of copies by. A source gives each repost its original's counts, so they are not added up. -#}
{% macro counts() -%}
greatest(max(reposts), count(*) filter (is_repost)) as reposts,
        coalesce(max(likes), 0) as likes,
        count(distinct coalesce(author, id)) as voices
{%- endmacro %}
