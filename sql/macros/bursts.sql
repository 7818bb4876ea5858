{% from 'macros/surprise.sql' import exact %}

{#- A term's weight on a day, cut down to a little above its average. It reads `total`, `era_words` and `words`. -#}
{% macro calm(weight) -%}
{{ exact('least(%s, %s * total / era_words * words + 1)' % (weight, tuning.bursts.calm_rise)) }}
{%- endmacro %}

{#- The language has all the say in a file of one day, and half of it once there are `half_days` more. -#}
{% macro language_trust(half_days) -%}
(1 / (1 + pow(greatest($file_days - 1, 0) / {{ half_days }}, {{ tuning.bursts.trust_power }})))
{%- endmacro %}

{#- What is usual: a blend of the term's rate in the language and on the file's other days. -#}
{% macro usual_rate(half_days) -%}
({{ language_trust(half_days) }} * language_rate + (1 - {{ language_trust(half_days) }}) * file_rate)
{%- endmacro %}

{#- The share of a term's uses that its usual rate, with a margin for chance, would explain. The rest is its lift. -#}
{% macro explained(weight='weight', expected='expected') -%}
({{ expected }} + sqrt({{ expected }})) / {{ weight }}
{%- endmacro %}
