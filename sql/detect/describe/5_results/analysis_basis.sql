-- One row, as stored, if later updates may use a window: what they take over from this run.
{% if method == 'paper' %}
select * from {{ stored('analysis_basis') }} limit 0
{% else %}
select
    $all_posts as posts,
    list(language order by language) as languages,
    list(share order by language) as language_shares,
    (select list(term order by term) from {{ ref('search_terms') }}) as search_terms
from {{ ref('language_shares') }}
having $all_posts >= {{ tuning.update.fewest_for_window }}
{% endif %}
