-- One row per record that is a post to keep, and may be news.
from {{ inline('wanted_records') }}
{% if any_withdrawn %}
anti join {{ ref('withdrawals') }} using (id)
{% endif %}
{% if any_reread %}
anti join {{ ref('familiar_records') }} using (record)
{% endif %}
