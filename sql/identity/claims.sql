-- One row per record that was not recognised but is a claimable post. No post is claimed twice.
{# Records and posts that agree in `columns` are paired in turn, unless they were paired `before`.
   `as_read` stands for a record's columns, where the post was read otherwise. #}
{% macro paired(columns, before, which_posts='true', as_read=none) -%}
from {{ before }}
    union all
    select made_id, posts.id, posts.source_id is null
    from (
        select *, hash({{ as_read or columns }}) as likeness, row_number() over (partition by likeness order by id, made_id) as turn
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
        case
            when records.created_at = posts.created_at
                then records.uri is not null or (posts.created_at::time > '00:00' and coalesce(records.author = posts.author, true))
            -- A list was kept as text, beside a time on a local clock.
            else records.uri is not null and is_list and abs(epoch(records.created_at - posts.created_at)) in range(0, 50401, 900)
        end
    )
    order by posts.id, made_id
),

renumbered as (
    {{ paired('source_id, saying, author', 'by_id', 'source_id is not null') }}
),

-- It may also have taken another column for the id, or found none for the author.
by_author as (
    {{ paired('saying, author', 'renumbered', 'source_id is null and author is not null') }}
),

-- It read 202403010900 as milliseconds, and 24-03-01 with the day first.
{% set unknown = 'source_id is null and has_made_id' %}
as_number as (
    {{ paired('words, created_at', 'by_author', unknown, "words, date_trunc('second', epoch_ms(strftime(created_at, '%Y%m%d%H%M')::bigint))") }}
),

year_last as (
    {{ paired('words, created_at', 'as_number', unknown, "words, try_strptime(strftime(created_at, '%y %m %d %X'), '%d %m %y %X')") }}
)

{{ paired('saying', 'year_last', unknown ~ ' and author is null') }}
