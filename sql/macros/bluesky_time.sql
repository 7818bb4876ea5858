{# The author's own clock sets createdAt. If it is more than a day from the server's, the server's is used.
   A stream that is `replayed` sends old posts late, so there any earlier time since microblogs began (2006) stands. #}
{% macro believable(claimed, server, replayed=false) -%}
    case
        when epoch(try_cast({{ claimed }} as timestamptz))
            between {{ "epoch(timestamp '2006-01-01')" if replayed else 'epoch(%s) - 86400' % server }} and epoch({{ server }}) + 86400
            or {{ server }} is null
            then {{ claimed }}::varchar
        else epoch_ms({{ server }})::varchar
    end
{%- endmacro %}
