-- One row per word and block in which it occurs: its weighted uses.
{% import 'macros/dialect.sql' as dialect %}
select {{ dialect.key('word') }} as term, word, block, sum(weight) as weight
from (select block, weight, unnest(words) as word from {{ inline('weighted_posts') }} as posts) as words
group by word, block
