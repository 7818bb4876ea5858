-- One row per use of a word or a pair of words, with the term's uses before it. Copies have none.
{# `is_quick` is a cheap screen: only the uses that pass it are looked at closely. #}
{% import 'macros/alerts.sql' as alerts with context %}
with originals as not materialized (
    select post, words from {{ ref('heard_words') }} join {{ ref('heard_posts') }} using (id) where not is_copy
),

heard as (
    select {{ alerts.term('first', 'second') }} as term, post, second is not null as is_pair
    from ({{ alerts.terms_of('originals', 'post') }})
),

in_order as (
    select
        *,
        (row_number() over uses)::integer as use,
        (count(*) over (uses range {{ tuning.memory }} preceding))::integer as lately,
        lag(post) over uses as previous_post,
        {% for uses in tuning.screened_uses %}
        lag(post, {{ uses - 1 }}) over uses as start_{{ uses }},
        {% endfor %}
        case when lately > {{ tuning.look_back }} then lag(post, {{ tuning.look_back }}) over uses end as look_back_post
    from (
        from heard
        {% if past %}
        union all
        select term, post, null from {{ past.term_uses }} semi join heard using (term)
        {% endif %}
    )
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
    post >= $first and coalesce(post - start_{{ tuning.screened_uses[0] }} <= {{ tuning.reach }}, false) and (
        {% for uses in tuning.screened_uses %}
        {{ 'or ' if not loop.first }}(
            post - start_{{ uses }} <= {{ tuning.reach }}
            and {{ alerts.expected(uses, 'start_%d' % uses) }} <= $most_expected[{{ loop.index }}]
        )
        {% endfor %}
    ) as is_quick
from in_order
