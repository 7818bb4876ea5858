-- One row per use of a word as a hashtag.
{% import 'macros/alerts.sql' as alerts with context %}
select distinct {{ alerts.term('lower(tag[2:])') }} as term, post
from (select post, unnest(tags) as tag from {{ ref('heard_words') }})
