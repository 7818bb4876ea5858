-- One row per term of this round that has been used more than once: the posts of its uses, in order.
{% import 'macros/alerts.sql' as alerts with context %}
{{ alerts.histories(ref('term_uses') if past) }}
