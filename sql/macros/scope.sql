{#- Lets a view that has rows for each event answer for the events and stories of `$ids`, whose id is then its `event_id`. -#}
{% from 'macros/withdrawn.sql' import meant %}

{% macro chosen() -%}
(
    from (select unnest([event_id, story_id]) as id, event_id, rank, started_at, first_post_id, is_withdrawn from {{ stored('events') }})
    where id in (select unnest(cast($ids as integer[])))
    {{ meant('id') }}
)
{%- endmacro %}

{% macro narrowed(name) -%}
{% if name == 'event_posts' -%}
(select id as event_id, post_id, score from {{ stored(name) }} join {{ chosen() }} using (event_id))
{%- elif name == 'events' -%}
(select id as event_id, first(first_post_id order by started_at, rank) as first_post_id, false as is_withdrawn from {{ chosen() }} group by id)
{%- else -%}
{{ stored(name) }}
{%- endif %}
{%- endmacro %}

{#- A view whose rows keep their own ids, with those of the chosen events even if they are withdrawn. -#}
{% macro whole_view(name) -%}
(
{% with asked = 'select event_id from ' ~ chosen() %}{% include 'store/views/' ~ name ~ '.sql' %}{% endwith %}

)
{%- endmacro %}

{% macro view(name) -%}
(
{% with stored = narrowed %}{% include 'store/views/' ~ name ~ '.sql' %}{% endwith %}

)
{%- endmacro %}
