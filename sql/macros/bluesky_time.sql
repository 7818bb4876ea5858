{# The author's own clock sets createdAt. If it is more than a day from the server's, the server's is used. #}
{% macro believable(claimed, server) -%}
    case
        when abs(epoch(try_cast({{ claimed }} as timestamptz)) - epoch({{ server }})) <= 86400 or {{ server }} is null
            then {{ claimed }}::varchar
        else epoch_ms({{ server }})::varchar
    end
{%- endmacro %}
