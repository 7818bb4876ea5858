-- One row per post: its text's label and score, or NULL if the text has no terms or is not in English.
{% import 'macros/dialect.sql' as dialect %}
with posts as (
    select
        id,
        {{ dialect.key('text') }} as text_id,
        -- A source's language code is often wrong, so it only moves the bar that the words must clear.
        case when lang ilike 'en%' then -5 when regexp_matches(lang, '^[a-zA-Z]{2}\b') then 8 else -0.5 end as bar
    from {{ ref('posts') }}
)

select id as post_id, if(english <= bar, null, label) as label, if(english <= bar, null, score) as score
from posts
left join {{ inline('text_sentiment') }} as judged using (text_id)
