-- One row per distinct setting in which a location is named.
select setting, key, event_id, key_before, key_after, ends_address, begins_address, count(*) as uses
from {{ ref('location_mentions') }}
group by all
