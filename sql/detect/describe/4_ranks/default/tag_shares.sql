-- One row per event: how much of what its posts share is hashtags. It is near 1 for a fashionable tag on unrelated posts.
with posts as materialized (
    select group_id, words, lower(array_to_string(regexp_extract_all(text, $tag), '')) as tags from {{ ref('typical_texts') }}
),

uses as (
    select group_id, word, avg(contains(tags, word)::integer) as in_tags
    from (select group_id, tags, unnest(words) as word from posts)
    group by group_id, word
)

select group_id, round(sum(weight * share * in_tags) / sum(weight * share), 6) as tag_share
from uses
join {{ ref('group_words') }} using (group_id, word)
group by group_id
