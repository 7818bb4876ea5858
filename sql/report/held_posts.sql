-- One row per post that the page holds: the sample, and each that some part of the page quotes.
select post_id from {{ ref('sampled_members') }} where is_held
union
{% for step in ('shown_examples', 'shown_spread', 'pinned_posts') %}
select post_id from {{ ref(step) }}
union
{% endfor %}
select first_post_id from {{ ref('shown_events') }}
union
select first_post_id from {{ ref('shown_authors') }} where is_early
union
{% if by %}
select first_post_id from {{ ref('shown_groups') }}
union
{% endif %}
select arg_min(post_id, ("at", post_id)) from {{ ref('place_mentions') }} group by event_id, place
union
select unnest(cast($topic_posts as varchar[]))
