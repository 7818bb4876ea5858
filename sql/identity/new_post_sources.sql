-- One row per post and source that has it, unless that is recorded already.
select id as post_id, source_id, null::varchar as given_id, uri, edited_at, null::varchar as alias
from {{ inline('plain_posts') }}
{% if is_last %}
where uri is not null
{% endif %}
{% if any_doubtful %}
union all (
    select post_id, source_id, given_id, uri, edited_at, alias from {{ ref('placed_records') }}
    except
    select * exclude (is_former)
    from {{ stored('post_sources') }} semi join {{ ref('placed_records') }} using (post_id, source_id)
    where is_former is null
)
{% endif %}
