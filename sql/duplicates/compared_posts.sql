-- One row per post that shares a key with another, with a key that only posts of the same cleaned text have.
{% from 'macros/duplicates.sql' import shared_keys, without_pauses %}
select *, hash({{ without_pauses('words') }}) as text_key
from {{ ref('comparable_posts') }}
{% if all_share_keys is not defined %}
semi join ({{ shared_keys(ref('duplicate_index')) }}) using (post_id)
{% endif %}
where words is not null
