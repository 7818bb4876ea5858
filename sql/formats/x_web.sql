-- One row per post as X's web app receives it, which is what Zeeschuimer saves.
-- Recognised by: legacy.id_str, legacy.full_text, legacy.created_at
{% from 'macros/mapping.sql' import any_of, carried with context %}
{% from 'macros/post_links.sql' import x_link, x_uri with context %}
{% from 'macros/post_places.sql' import position %}
{# A post whose reach X has limited lies one level deeper. #}
{% set originals = ['legacy.retweeted_status_result.result.', 'legacy.retweeted_status_result.result.tweet.'] %}
{% set user = 'core.user_results.result.' %}
{% macro fullest(of) %}{{ any_of(of ~ 'note_tweet.note_tweet_results.result.text', of ~ 'legacy.full_text') }}{% endmacro %}
{% macro handle(of) %}{{ any_of(of ~ user ~ 'core.screen_name', of ~ user ~ 'legacy.screen_name', of ~ 'user.screen_name') }}{% endmacro %}
with tweets as (
    select
        *,
        coalesce({{ fullest(originals[0]) }}, {{ fullest(originals[1]) }}) as original_text,
        {{ field('legacy.coordinates.coordinates', ['double']) }} as point,
        {{ field('legacy.place.bounding_box.coordinates', [[['double']]]) }}[1] as corners,
        corners[1] || corners[3] as box
    from records
)

select
    {{ carried() }},
    {{ field('legacy.id_str') }} as id,
    {{ field('legacy.created_at') }} as time,
    coalesce(original_text, {{ fullest('') }}) as text,
    coalesce({{ handle('') }}, {{ field('legacy.user_id_str') }}) as author,
    original_text is not null as is_repost,
    {{ position('point', 'box') }},
    {{ field('legacy.lang') }} as lang,
    {{ field('legacy.retweet_count') }} as reposts,
    {{ field('legacy.favorite_count') }} as likes,
    {{ x_link('id', handle('')) }} as url,
    coalesce({{ handle(originals[0]) }}, {{ handle(originals[1]) }}) as original_author,
    {{ any_of(user ~ 'privacy.protected', user ~ 'legacy.protected', 'user.protected') }} as is_private,
    coalesce(
        {{ field('edit_control.edit_tweet_ids', ['varchar']) }},
        {{ field('edit_control.edit_control_initial.edit_tweet_ids', ['varchar']) }}
    ) as replaces,
    {{ x_uri('id') }} as uri
from tweets
