-- One row per record that was not recognised but is a claimable post. No post is claimed twice.
with records as (
    select * exclude (post_id) from {{ ref('recognised_records') }}
    where post_id is null
    qualify row_number() over (partition by made_id order by record) = 1
),

posts as (
    from {{ ref('claimable_posts') }} as posts
    anti join {{ ref('recognised_records') }} as known on known.post_id = posts.id
),

-- An earlier version may have read the time, the author or a platform's text otherwise.
by_id as (
    select distinct on (posts.id) made_id, posts.id as post_id, true as was_unknown
    from records join posts on posts.id = records.id and posts.source_id is null
    where if(
        records.words = posts.words,
        records.saying = posts.saying or posts.author is null or records.author = posts.author,
        records.uri is not null and records.created_at = posts.created_at
    )
    order by posts.id, made_id
),

{% for name, rest in [('records', 'using (made_id)'), ('posts', 'on post_id = id')] %}
other_{{ name }} as (
    select *, row_number() over (partition by saying order by author, id) as turn
    from {{ name }} anti join by_id {{ rest }}
){{ ',' if not loop.last }}

{% endfor %}
from by_id
union all
select made_id, posts.id, posts.source_id is null
from other_records as records join other_posts as posts using (saying, turn)
where if(
    posts.source_id is null,
    records.author = posts.author or (posts.author is null and regexp_full_match(posts.id, 'g[0-9a-f]{16}(-\d+)?')),
    records.source_id = posts.source_id and records.author is not distinct from posts.author
)
