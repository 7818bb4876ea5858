-- One row per block that has posts: a keyword's frequency, or 0 where it is not frequent.
{% import 'macros/stored_macros.sql' as macros with context %}
{% call macros.table_macro('phrase', order='block_start') %}
select block_start, coalesce(frequency, 0) as frequency, posts as block_posts
from {{ stored('blocks') }}
left join (
    from {{ stored('keyword_index') }} where keyword = trim(regexp_replace(lower(phrase), '[\s#-]+', ' ', 'g'))
) using (block_start)
{% endcall %}
