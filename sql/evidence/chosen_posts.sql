-- One row per post of the events and stories `ids`.
{% import 'macros/scope.sql' as scope with context %}
select posts.* from {{ stored('posts') }} as posts semi join {{ scope.narrowed('event_posts') }} on post_id = id
