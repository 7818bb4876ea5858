{#- Lets a view that has rows for each event answer for the events and stories of `$ids`, whose id is then its `event_id`. -#}

{% macro chosen() -%}
(
    from (select unnest([event_id, story_id]) as id, event_id, rank, started_at, first_post_id from {{ stored('events') }})
    where id in (select unnest(cast($ids as integer[])))
)
{%- endmacro %}

{% macro narrowed(name) -%}
{% if name == 'event_posts' -%}
(select id as event_id, post_id, score from {{ stored(name) }} join {{ chosen() }} using (event_id))
{%- elif name == 'events' -%}
(select id as event_id, first(first_post_id order by started_at, rank) as first_post_id from {{ chosen() }} group by id)
{%- else -%}
{{ stored(name) }}
{%- endif %}
{%- endmacro %}

{% macro view(name) -%}
(
{% with stored = narrowed %}{% include 'store/views/' ~ name ~ '.sql' %}{% endwith %}

)
{%- endmacro %}
