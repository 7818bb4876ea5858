-- One row per open event whose heir is mostly about something else, with the heir's posts that are still about the event.
-- The event's own words are those that its founders share. Foreign words are those that the heir's posts share and they lack.
-- A post is about something else if it has far fewer own words than a founder, and more foreign ones. Rare words count for more.
{% from 'macros/surprise.sql' import exact %}
{% set update = tuning.update %}
with founding as materialized (
    select event_id, post from {{ ref('founders') }} join {{ ref('post_words') }} using (post_id)
),

heirs as (
    select distinct event_id, heir, story_id, started_at, posts from {{ ref('former_members') }} join {{ stored('events') }} using (event_id)
),

-- What began with a larger event of its story, and now joins that one, was always a piece of it in other words.
pieces as (
    select piece.event_id
    from heirs as piece
    join heirs as whole using (heir, story_id)
    where piece.posts < whole.posts and abs(epoch(piece.started_at - whole.started_at)) <= {{ tuning.merge.moment_hours * 3600 }}
),

-- Those need no test, and nor does a group that is mostly the founders themselves.
outgrown as materialized (
    select event_id, heir as group_id, any_value(posts) as posts
    from {{ ref('former_members') }}
    join (select group_id as heir, count(*) as posts from {{ ref('open_members') }} group by group_id) using (heir)
    left join (select *, true as is_founder from founding) using (event_id, post)
    where event_id not in (from pieces)
    group by event_id, heir
    having 2 * count(*) filter (is_founder and found_id = heir) < any_value(posts)
),

compared as materialized (
    select event_id, post, bool_or(is_founder) as is_founder, bool_or(not is_founder) as is_member
    from (
        select event_id, post, true as is_founder from founding semi join outgrown using (event_id)
        union all
        select event_id, post, false from {{ ref('open_members') }} join outgrown using (group_id)
    )
    group by event_id, post
),

uses as materialized (
    select compared.*, unnest(list_distinct(words[:{{ tuning.bursts.lead_words }}])) as word
    from compared
    join {{ ref('post_words') }} using (post)
),

sizes as (
    select event_id, count(*) filter (is_founder) as founders, count(*) filter (is_member) as members from compared group by event_id
),

shared as (
    select
        event_id,
        word,
        count(*) filter (is_founder) / greatest(any_value(founders), 1) as founding_share,
        count(*) filter (is_member) / any_value(members) as share,
        count(*) filter (is_founder) > 1 and founding_share >= {{ update.own_word_share }} as is_own,
        share >= greatest({{ update.foreign_word_share }}, {{ update.foreign_word_rise }} * founding_share) and not is_own as is_foreign
    from uses
    join sizes using (event_id)
    group by event_id, word
    having count(*) > 1 and (is_own or is_foreign)
),

weighed as (
    select *, {{ exact('-ln(coalesce(file_share, 1 / %d))' % tuning.words.sample_posts) }} as weight
    from shared
    left join {{ ref('word_weights') }} using (word)
),

fits as (
    select
        event_id,
        post,
        is_member,
        sum(if(is_own, weight, 0)) as own,
        sum(if(is_foreign, weight, 0)) as other,
        median(own) filter (is_founder) over (partition by event_id) as founding_own
    from uses
    join weighed using (event_id, word)
    group by event_id, post, is_member, is_founder
)

select event_id, coalesce(list(post) filter (not is_astray), []) as posts
from (select *, own < least(other, {{ update.least_own_share }} * founding_own) as is_astray from fits where is_member)
group by event_id
having 2 * count(*) filter (is_astray) > count(*)
