-- One row per term that is used often enough to tie posts together: its rate in the language, among words that are no stop words.
select
    term_key,
    term,
    greatest(sum(floor(rate * 1e12)) / 1e12, {{ tuning.bursts.unknown_rate }}) / {{ tuning.bursts.content_share }} as language_rate
from {{ ref('word_terms') }}
where term not in (select term from {{ ref('search_terms') }})
group by term_key, term
having sum(uses) >= {{ tuning.bursts.fewest_uses }}
{% if windowed %}
    or term in (select term from {{ stored('usual_rates') }})
{% endif %}
