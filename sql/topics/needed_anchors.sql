-- One row per run of letters of which a matching post must have one: those of the clause that is likely the rarest.
-- There are none if each clause has many alternatives, or one that is short or no word.
{% set most_alternatives, least_letters = 4, 3 %}
select unnest(anchors) as anchor
from (
    select list(anchor) as anchors
    from {{ inline('query_terms') }}
    where not is_excluded
    group by clause
    having count(*) <= {{ most_alternatives }} and bool_and(field = '' and regexp_full_match(anchor, '[\pL\pN]{{ '{%d,}' % least_letters }}'))
    order by min(length(anchor)) desc, clause
    limit 1
)
