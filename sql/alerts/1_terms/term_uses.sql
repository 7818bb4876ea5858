-- One row per use of a word or a pair of words, with the term's uses before it. Copies have none.
{#  `lately` counts the term's uses within the memory. `is_quick` is a cheap screen: only the uses that pass it are
    looked at closely. Its first test follows from the others, and spares most uses those. #}
{% import 'macros/alerts.sql' as alerts with context %}
{% set shortest, longest = tuning.screened_uses[0], tuning.screened_uses[-1] %}
with originals as not materialized (
    select post, words from {{ ref('heard_words') }} join {{ ref('heard_posts') }} using (id) where not is_copy
),

heard as (
    select {{ alerts.term('first', 'second') }} as term, post, second is not null as is_pair
    from ({{ alerts.terms_of('originals', 'post') }})
),

{% if past %}
-- Of the earlier uses, only the last few and those that drop out of the memory in this round need rows.
remembered as (
    select
        term,
        max(post, {{ tuning.look_back }}) filter (post >= steady) as latest,
        list(post) filter (post < steady) as fading,
        greatest(count(*) filter (post >= steady) - {{ tuning.look_back }}, 0) as unlisted
    from {{ past.term_uses }}
    semi join heard using (term)
    cross join (select max(post) - {{ tuning.memory }} as steady from {{ ref('heard_posts') }})
    where post >= $first - {{ tuning.memory }}
    group by term
),

{% endif %}
in_order as (
    select
        *,
        (row_number() over uses)::integer as use,
        (count(*) over (uses range {{ tuning.memory }} preceding){{ ' + unlisted' if past }})::integer as lately,
        lag(post) over uses as previous_post,
        {% for uses in tuning.screened_uses %}
        lag(post, {{ uses - 1 }}) over uses as start_{{ uses }},
        {% endfor %}
        case when lately > {{ tuning.look_back }} then lag(post, {{ tuning.look_back }}) over uses end as look_back_post
    {% if past %}
    from (
        select heard.*, coalesce(unlisted, 0) as unlisted from heard left join remembered using (term)
        union all
        select term, unnest(list_concat(latest, fading)), null, 0 from remembered
    )
    {% else %}
    from heard
    {% endif %}
    window uses as (partition by term order by post)
)

select
    term,
    post,
    use,
    lately,
    look_back_post,
    is_pair,
    if(post - previous_post between 1 and {{ tuning.reach }}, previous_post, null) as previous_post,
    case
        when post >= $first and post - start_{{ shortest }} <= {{ tuning.reach }}
            and (post - start_{{ shortest }})::double * (lately - {{ longest }}) <= {{ most_expected[-1] * (tuning.memory + tuning.prior_posts) }}::double
        then
        {% for uses in tuning.screened_uses %}
            {{ 'or ' if not loop.first }}post - start_{{ uses }} <= {{ tuning.reach }}
            and {{ alerts.expected(uses, 'start_%d' % uses, tuning.prior_posts) }} <= {{ most_expected[loop.index0] }}::double
        {% endfor %}
    end as is_quick
from in_order
