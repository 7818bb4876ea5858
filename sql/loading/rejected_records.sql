-- One row per record of a source that cannot be read.
select line, reason
from {{ ref('cleaned_posts') }}
where reason is not null
