-- One row per doubtful record, with the id of its post. A new post has its source's id, unless a stored post or an
-- earlier one has that already.
with recognised as (
    {% if any_claimable %}
    select
        records.* replace (coalesce(records.post_id, claims.post_id) as post_id),
        claims.was_unknown is false as is_renumbered,
        claims.was_unknown is true as is_read_anew
    from {{ ref('recognised_records') }} as records
    left join {{ ref('claims') }} as claims using (made_id)
    {% else %}
    select *, false as is_renumbered, false as is_read_anew from {{ ref('recognised_records') }}
    {% endif %}
),

by_uri as (
    select uri, min(post_id) as peer_id from recognised where uri is not null group by uri
),

records as (
    select recognised.* replace (coalesce(post_id, peer_id) as post_id), coalesce(uri, made_id) as key
    from recognised left join by_uri using (uri)
),

unknown as (
    select key, min(id) as id, min(made_id) as made_id, min(created_at) as created_at, bool_or(is_taken) as is_taken
    from records
    where post_id is null and id is not null
    group by key
),

named as (
    select key, if(is_taken or row_number() over (partition by id order by created_at, made_id) > 1, made_id, id) as new_id
    from unknown
)

select
    record, source_id, uri, edited_at, created_at, author, words, is_same, is_read_anew,
    records.post_id is null as is_new,
    coalesce(records.post_id, new_id, made_id) as post_id,
    case when not is_renumbered then nullif(id, coalesce(records.post_id, new_id)) end as given_id,
    case when records.post_id is not null and not is_same and not is_renumbered then made_id end as alias
from records left join named using (key)
