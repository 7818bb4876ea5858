-- One row per event: how much of what its posts share is hashtags. It is near 1 for a fashionable tag on unrelated posts.
with tagged as (
    select cluster, word, count(*) as posts
    from (select cluster, unnest(list_distinct(regexp_extract_all(lower(text), '#[\p{L}\p{M}\p{N}]+'))) as word from {{ ref('typical_texts') }})
    group by cluster, word
),

used as (
    select cluster, word, count(*) as posts
    from (select cluster, unnest(words) as word from {{ ref('typical_posts') }})
    group by cluster, word
)

select used.cluster, round(sum(weight * share * coalesce(tagged.posts, 0) / used.posts) / sum(weight * share), 6) as tag_share
from used
join {{ ref('cluster_words') }} using (cluster, word)
left join tagged on tagged.cluster = used.cluster and tagged.word = '#' || used.word
group by used.cluster
