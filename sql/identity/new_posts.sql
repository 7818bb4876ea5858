-- One row per post of a source that is not stored yet.
{% import 'macros/identity.sql' as identity %}
select id, {{ identity.columns }} from {{ inline('plain_posts') }}
{% if any_doubtful %}
union all
select post_id, {{ identity.columns }}
from {{ inline('offered_posts') }}
join (select record, post_id from {{ ref('placed_records') }} where is_new) using (record)
qualify row_number() over (partition by post_id order by {{ identity.best_first() }}) = 1
{% endif %}
