{#- Expressions that the per-post steps share. et_sql/spark/dialects.py gives their functions the same meaning on Spark. -#}

{#- A 64-bit key. Only its equality matters: nothing is ever ordered by it. -#}
{% macro key(columns) %}hash({{ columns }}){% endmacro %}

{#- A number drawn from a text, the same on every engine and version. Samples are ordered by it. -#}
{% macro draw(text) %}md5_number_lower({{ text }}){% endmacro %}

{#- Picks about one post in `step` for a sample, at a fraction of the cost of a draw. -#}
{% macro is_sampled(time, size, step) -%}
(cast({{ seconds(time) }} as bigint) % 1000003 * 7919 + cast({{ size }} as bigint) * 104729) % 1000003 % {{ step }} = 0
{%- endmacro %}

{#- Inside a lambda, IN would try every stop word in turn. A hash table of lists is many times faster. -#}
{% macro bucket_of(word) %}cast(hash({{ word }}) & 255 as integer) + 1{% endmacro %}

{#- Spark makes its own hash table. -#}
{% macro is_stop_word(word, on_spark, buckets='$stop_buckets') -%}
list_contains({% if on_spark %}$dropped_words{% else %}{{ buckets }}[{{ bucket_of(word) }}]{% endif %}, {{ word }})
{%- endmacro %}

{#- Every run of `size` characters in a word. -#}
{% macro runs_of(word, size) -%}
list_transform(range(greatest(length({{ word }}) - {{ size }}, 0) + 1), lambda i: substr({{ word }}, i + 1, {{ size }}))
{%- endmacro %}

{#- Two select-list columns that give a row for each pair of neighbours in a list. -#}
{% macro neighbours(items, first, second) -%}
unnest({{ items }}[:-2]) as {{ first }}, unnest({{ items }}[2:]) as {{ second }}
{%- endmacro %}

{#- Whole seconds since 1970 on the clock of a time zone, or of UTC. -#}
{% macro seconds(time, zone=none) -%}
floor(epoch({% if zone %}timezone({{ zone }}, timezone('UTC', {{ time }})){% else %}{{ time }}{% endif %}))
{%- endmacro %}
