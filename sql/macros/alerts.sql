{#- What the steps of sql/alerts/ share. Each makes the rows for the posts from number $first on. -#}

{#- A step's rows with those that a running watch remembers from earlier rounds. One pass has no such rows. -#}
{% macro so_far(step) -%}
(from {{ ref(step) }}{% if step in past %} union all by name from {{ past[step] }}{% endif %})
{%- endmacro %}

{#- A row per term that has been used more than once, or for those in the table `terms`: the posts of its uses, in order. -#}
{% macro histories(terms=none) -%}
select term, is_pair, list_sort(list(post)) as posts
from {{ so_far('term_uses') }}
{% if terms %}
semi join {{ terms }} using (term)
where post >= $first - {{ tuning.memory + tuning.reach }}
{% endif %}
group by term, is_pair
having count(*) > 1
{%- endmacro %}

{#- How many of a history's `posts` lie in the memory that ends with `post`, which is its entry number `use`.
    It is a binary search, since a slice of the list would be copied. It stops where a term is too common to burst. -#}
{% macro lately() -%}
list_reduce(
    [{% for power in range((tuning.memory // tuning.least_rise + tuning.longest_burst).bit_length()) | reverse %}{{ 2 ** power }}{{ ', ' if power }}{% endfor %}],
    lambda uses, more: if(uses + more <= use and posts[use + 1 - uses - more] >= post - {{ tuning.memory }}, uses + more, uses),
    0
)
{%- endmacro %}

{% macro is_familiar(post) %}{{ post }} in (from {{ ref('familiar_posts') }}){% endmacro %}

{#- The posts of made-up history for a term at post number `post`, whose uses began at `start`.
    `known` is what `term_priors` says, or NULL for a term that is rarer than those. -#}
{% macro prior_posts(post, start, known, is_familiar) -%}
if(
    {{ post }} <= {{ tuning.reach }},
    least({{ known }}, {{ tuning.prior_posts }} + if({{ is_familiar }}, {{ tuning.prior_credit }} * {{ start }}, 0), {{ tuning.most_prior_posts }}),
    {{ tuning.prior_posts }}
)
{%- endmacro %}

{#- A term's usual uses per post, from its `uses` in the posts before number `post` and from the language.
    The stream's first few posts cannot show that an everyday term is rare, so they do not lower its rate. -#}
{% macro usual_rate(uses, post, prior_posts) -%}
greatest(
    (greatest({{ uses }}, 0) + {{ tuning.prior_uses }}::double) / (least({{ post }}, {{ tuning.memory }}) + {{ prior_posts }}),
    if({{ prior_posts }} < {{ tuning.prior_posts }} and {{ post }} <= {{ tuning.prior_posts }}, {{ tuning.prior_uses }}::double / {{ prior_posts }}, 0)
)
{%- endmacro %}

{#- The uses that were expected in the posts after `start`, the first of a term's last `uses`, up to `post`. -#}
{% macro expected(uses, start, prior_posts) -%}
greatest(post - {{ start }}, 1) * greatest(
    {{ usual_rate('lately - %s' % uses, start, prior_posts) }},
    ({{ tuning.look_back }} - {{ uses }}) / greatest({{ start }} - look_back_post, 1) * (look_back_post is not null)::integer
)
{%- endmacro %}

{#- The evidence that a burst needs at `post`. For a term that is rare in the language, it is lower in the stream's first posts. -#}
{% macro needed_evidence(is_rare) -%}
($evidence - if({{ is_rare }}, least(2 * ln(greatest({{ tuning.reach }} / post, 1)), {{ tuning.young_leniency }}), 0))
{%- endmacro %}

{#- A row for each of a table's `words`, and each pair of neighbours among them. A word alone has no `second`. -#}
{% macro terms_of(table, columns) -%}
select {{ columns }}, unnest(words) as first, null as second from {{ table }}
union all
select {{ columns }}, unnest(words[:-2]), unnest(words[2:]) from {{ table }}
{%- endmacro %}

{% macro term(first, second='null::varchar') %}hash({{ first }}, {{ second }}){% endmacro %}

{#- A post's words, in order. -#}
{% macro words_of(text, is_joined=false) -%}
{% import 'macros/words.sql' as words with context %}
{{ words.words_of('if(strlen({0}) > {1}, left({0}, {1}), {0})'.format(text, tuning.text_length), is_joined) }}
{%- endmacro %}
