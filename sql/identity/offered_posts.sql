-- One row per record that is a post to keep, new or not.
from {{ inline('wanted_records') }}
{% if any_withdrawn %}
anti join {{ ref('withdrawals') }} using (id)
{% endif %}
