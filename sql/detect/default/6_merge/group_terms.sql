-- One row per group at the start of a round and bursting term of its posts.
{% import 'macros/grouping.sql' as grouping with context %}
{{ grouping.terms(grouping.posts_before(round)) }}
