{#- A date, time or text as a time in UTC, whatever the caller's time zone. One with no offset is in UTC already. -#}
{% macro in_utc(time) -%}
case
    when regexp_matches(cast({{ time }} as varchar), ':\d\d(\.\d+)? ?(Z|[+-]\d\d(:?\d\d)?)$')
        then timezone('UTC', cast({{ time }} as timestamptz))
    else cast({{ time }} as timestamp)
end
{%- endmacro %}

{#- Whether an event was going on at some time from `since` up to `until`. -#}
{% macro overlaps(since, until) -%}
{{ 'ended_at >= ' ~ since if since else 'true' }} and {{ 'started_at < ' ~ until if until else 'true' }}
{%- endmacro %}

{#- The rows of `events` for a story, a time range and a search. A search adds the columns of `event_matches`.
    A withdrawn event is listed only with its story. -#}
{% macro wanted() -%}
(
    from {{ stored('events') }}
    {% if search %}
    join {{ matches }} using (event_id)
    {% endif %}
    where {{ overlaps(since and in_utc('$since'), until and in_utc('$until')) }}
    {%- if story is not none %} and story_id = coalesce((select id from {{ stored('merged_ids') }} where old_id = $story), $story){% else %} and not is_withdrawn{% endif %}

)
{%- endmacro %}

{% macro ordering() -%}
{{ {'time': 'started_at, ', 'match': 'strength desc, ', 'rank': ''}[order] }}rank
{%- endmacro %}
