-- One row per event: the share of its terms' uses that their usual rates would have given.
select group_id, usual_share
from {{ ref('significant_groups') }}
{% if is_update %}
union all
from {{ ref('lapsed_shares') }}
{% endif %}
