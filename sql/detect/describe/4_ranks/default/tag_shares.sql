-- One row per event: how much of what its posts share is hashtags. It is near 1 for a fashionable tag on unrelated posts.
with tags as (
    select group_id, array_to_string(regexp_extract_all(lower(text), {{ rules.HASHTAG | literal }}), '') as tags from {{ ref('typical_texts') }}
),

tagged as (
    select group_id, word, count(*) as posts
    from (select group_id, unnest(list_distinct(regexp_split_to_array(tags, '[#_]'))) as word from tags)
    group by group_id, word
),

used as (
    select group_id, word, count(*) as posts
    from (select group_id, unnest(words) as word from {{ ref('typical_posts') }})
    group by group_id, word
)

select used.group_id, round(sum(weight * share * coalesce(tagged.posts, 0) / used.posts) / sum(weight * share), 6) as tag_share
from used
join {{ ref('group_words') }} using (group_id, word)
left join tagged on tagged.group_id = used.group_id and tagged.word = used.word
group by used.group_id
