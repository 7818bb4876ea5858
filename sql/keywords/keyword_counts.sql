-- One row per keyword and block in which it occurs: its absolute frequency. The default method also weighs its uses.
{% if method == 'paper' %}
select keyword_key, block, cast(count(*) as integer) as frequency
from {{ inline('post_keywords', source=ref('post_words'), columns='block') }} as post_keywords
{% else %}
select keyword_key, block, cast(count(*) as integer) as frequency, sum(weight) as weight
from {{ inline('post_keywords', source=inline('weighted_posts'), columns='block, weight') }} as post_keywords
{% endif %}
group by keyword_key, block
