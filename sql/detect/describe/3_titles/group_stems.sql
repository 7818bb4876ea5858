-- One row per event and stem of its words, so that the forms of a word, and the hashtags that begin with it, count together.
{% import 'macros/titles.sql' as macros with context %}
select group_id, {{ macros.stem('word') }} as stem, round(least(sum(share), 1), 6) as share, round(sum(weight), 6) as weight
from {{ ref('group_words') }}
group by all
