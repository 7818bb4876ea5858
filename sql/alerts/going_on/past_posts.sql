-- One row per post that was heard before the watch began.
from {{ stored('posts') }} where created_at <= $until::timestamp
