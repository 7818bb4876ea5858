-- One row per word and block in which that word alone shows that a post is about a story, with the likeliest event.
-- The story has most of the word's uses that are in any event, and the uses left over are well above its usual rate.
with by_event as (
    select word_key, block, cluster, sum(weight) as uses
    from {{ ref('burst_words') }}
    join {{ ref('settled_posts') }} using (post)
    semi join (select * from {{ ref('word_bursts') }} where lift > 0.7 and weight > 5) as strong using (word_key, block)
    group by word_key, block, cluster
),

by_story as (
    select
        word_key,
        block,
        first(cluster order by uses desc, cluster) as cluster,
        sum(uses) as story_uses,
        sum(sum(uses)) over (partition by word_key, block) as event_uses
    from by_event
    join {{ ref('event_stories') }} using (cluster)
    group by word_key, block, story
)

select word_key, block, cluster, story_uses
from by_story
join {{ ref('word_bursts') }} using (word_key, block)
where story_uses >= greatest(5, 0.7 * event_uses, 0.25 * weight)
    and expected < 0.3 * (weight - event_uses)

union all

-- In a file of one event, so do its main words at any time.
select word_key, block, cluster, 0
from (select word_key, first(cluster order by uses desc, cluster) as cluster from by_event group by word_key) as leaders
join {{ ref('word_bursts') }} using (word_key)
where is_theme
