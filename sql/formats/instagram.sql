-- One row per post as the web app of Instagram or Threads receives it, which is what Zeeschuimer saves, or in minet's CSV.
-- Recognised by: pk, code, taken_at
-- Recognised by: pk, code, __typename
-- Recognised by: pk, code, media_type
-- Recognised by: id, shortcode, taken_at_timestamp
{% from 'macros/mapping.sql' import any_of, carried, is_true with context %}
select
    {{ carried() }},
    {{ any_of('id', 'pk') }} as id,
    coalesce(
        {{ any_of('taken_at', 'taken_at_timestamp') }},
        -- A grid of posts shows no times, but a post's number counts the milliseconds since Instagram's epoch.
        ((try_cast({{ field('pk') }} as bigint) >> 23) + 1314220021721)::varchar
    ) as time,
    coalesce(
        {{ any_of('caption.text', *(['caption'] if is_table else [])) }},
        {{ field('edge_media_to_caption.edges', [{'node': {'text': 'varchar'}}]) }}[1].node.text
    ) as text,
    {{ any_of('user.username', 'owner.username', 'username', 'owner.id', 'owner_id') }} as author,
    {{ field('location.lat') }} as lat,
    {{ field('location.lng') }} as lon,
    -- Where likes are hidden, the count that is sent is not the true one.
    case when ({{ is_true(field('like_and_view_counts_disabled')) }}) is not true
        then {{ any_of('like_count', 'edge_media_preview_like.count', 'liked_by_count') }}
    end as likes,
    if({{ field('text_post_app_info.direct_reply_count') }} is null, 'https://www.instagram.com/p/', 'https://www.threads.com/t/')
        || {{ any_of('code', 'shortcode') }} as url,
    {{ any_of('user.is_private', 'owner.is_private') }} as is_private,
    'instagram:' || {{ any_of('code', 'shortcode') }} as uri
from records
