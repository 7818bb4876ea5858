-- One row per post: its time in blocks, its weight and its number of words.
{% import 'macros/blocks.sql' as blocks with context %}
select post, block, {{ blocks.moment_of('created_at') }} as moment, weight, size
from {{ inline('weighted_posts') }} as posts
