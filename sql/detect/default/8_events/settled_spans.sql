-- One row per group after the last round: its size and its times.
{% import 'macros/grouping.sql' as grouping with context %}
{{ grouping.spans(ref('refilled_posts', tuning.refill.rounds)) }}
