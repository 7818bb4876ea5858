-- One row per record that was not recognised but is a claimable post. No post is claimed twice.
{# Records and posts that agree in `columns` are paired in turn, unless they were paired `before`. #}
{% macro paired(columns, before, which_posts='true') -%}
from {{ before }}
    union all
    select made_id, posts.id, posts.source_id is null
    from (
        select *, hash({{ columns }}) as likeness, row_number() over (partition by likeness order by id, made_id) as turn
        from records anti join {{ before }} using (made_id)
    ) as records
    join (
        select *, hash({{ columns }}) as likeness, row_number() over (partition by likeness order by id) as turn
        from posts anti join {{ before }} on post_id = id
        where {{ which_posts }}
    ) as posts using (likeness, turn)
{%- endmacro %}
with records as (
    select * exclude (post_id) from {{ ref('recognised_records') }}
    where post_id is null
    qualify row_number() over (partition by made_id order by record) = 1
),

posts as (
    select posts.*, regexp_full_match(posts.id, 'g[0-9a-f]{16}(-\d+)?') as has_made_id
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

renumbered as (
    {{ paired('source_id, saying, author', 'by_id', 'source_id is not null') }}
),

-- It may also have taken another column for the id, or found none for the author.
by_author as (
    {{ paired('saying, author', 'renumbered', 'source_id is null and author is not null') }}
)

{{ paired('saying', 'by_author', 'source_id is null and author is null and has_made_id') }}
