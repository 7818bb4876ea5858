-- One row per group after a round's merging: its size and its times.
{% import 'macros/grouping.sql' as grouping with context %}
with merged_posts as (
    select merged_id as group_id, hour, weight, size
    from {{ grouping.posts_before(round) }}
    join {{ ref('group_merges', round) }} using (group_id)
)

{{ grouping.spans('merged_posts') }}
