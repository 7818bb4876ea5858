-- One row per post from CrowdTangle, as JSON or CSV. A link that was posted with no words has its headline.
-- Recognised by: id, platformId, postUrl, date
-- Recognised by: Post Created, Type, Likes, URL, Link
-- Recognised by: Created, Type, Likes, URL, Link, Followers at Posting
{% from 'macros/mapping.sql' import any_of, carried, paragraphs with context %}
select
    {{ carried() }},
    {{ field('id') }} as id,
    {{ any_of('date', 'Post Created', 'Created') }} as time,
    {% if 'Account' in samples %}
    -- On Instagram, the description is the post's caption.
    {{ paragraphs(any_of('title'), any_of('description')) }} as text,
    {% else %}
    {{ any_of('message', 'title', 'Link Text', 'description') }} as text,
    {% endif %}
    {{ any_of('account.handle', 'account.name', 'User Name', 'Page Name', 'Group Name') if 'Account' not in samples else any_of('User Name', 'Account') }} as author,
    nullif({{ field('languageCode') }}, 'und') as lang,
    {{ any_of('statistics.actual.shareCount', 'Shares') }} as reposts,
    {{ any_of('statistics.actual.likeCount', 'Likes') }} as likes,
    {{ any_of('postUrl', 'URL') }} as url
from records
