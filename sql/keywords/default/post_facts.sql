-- One row per post: its time in blocks, its weight, its number of words and whether it is a repost.
{% import 'macros/blocks.sql' as blocks with context %}
select post, block, {{ blocks.moment_of('created_at') }} as moment, weight, size, is_repost
from {{ inline('weighted_posts') }} as posts
