-- One row per torn alert that has any post left, described from those alone.
select alert_id, raised_at, kind, follows, keywords, expected_posts, score, described.* exclude (alert)
from {{ stored('alerts') }}
join {{ ref('described_alerts') }} as described on alert = alert_id
