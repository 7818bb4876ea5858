-- One row per group at the start of a round: its size and its times.
{% import 'macros/grouping.sql' as grouping with context %}
{{ grouping.spans(grouping.posts_before(round)) }}
