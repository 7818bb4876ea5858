-- One row per post that shares a key with another, beside the first post that has its cleaned text.
{% from 'macros/duplicates.sql' import shared_keys, without_pauses %}
select
    *,
    first_value(post_id) over (
        partition by md5_number({{ without_pauses('words') }}) order by is_cut, is_repost, created_at, post_id
    ) as text_id
from {{ ref('comparable_posts') }}
{% if all_share_keys is not defined %}
semi join ({{ shared_keys(ref('duplicate_index')) }}) using (post_id)
{% endif %}
where words is not null
