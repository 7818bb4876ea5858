-- One row per tweet of an X account archive. Its side files have the handle and the whole of each long post.
-- Recognised by: beside, id_str, created_at, full_text, truncated
{% set side = {'account': {'username': 'varchar'}, 'noteTweet': {'createdAt': 'varchar', 'core': {'text': 'varchar'}}} %}
{% from 'macros/post_links.sql' import x_link %}
{% set x_time = "'%a %b %d %H:%M:%S +0000 %Y'" %}
with side as (
    select distinct unnest({{ field('beside', [side]) }}, max_depth := 2) from records
),

tweets as (
    from (
        with records as (from records where {{ field('beside') }} is null)
        from ({% include 'formats/x_v1.sql' %})
    )
),

-- A note has no tweet's id, but it has the tweet's time and begins with its words.
notes as (
    select id, arg_min(noteTweet.core.text, levenshtein(left(noteTweet.core.text, 40), left(text, 40))) as whole_text
    from tweets
    join side on try_cast(noteTweet.createdAt as timestamp) - interval 2 seconds < try_strptime(time, {{ x_time }})
        and try_cast(noteTweet.createdAt as timestamp) + interval 2 seconds > try_strptime(time, {{ x_time }})
    -- The posts of a thread share their time. A note has no leading mentions, entities or short links.
    where contains(noteTweet.core.text, left(regexp_replace(text, {{ ('(?s)^(%s )+|(&|…|%s).*' % (rules.MENTION, rules.LINK)) | literal }}, '', 'g'), 40))
    group by id
)

select tweets.* replace (
    coalesce(whole_text, text) as text, coalesce(handle, author) as author,
    {{ x_link('id', 'coalesce(handle, author)') }} as url
)
from tweets
left join notes using (id)
cross join (select min(account.username) as handle from side)
