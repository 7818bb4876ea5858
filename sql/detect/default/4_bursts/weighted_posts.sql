-- One row per post: when it was written, how much it counts, and the size of its lead.
select post, author, day, spell, hour, weight, size
from {{ inline('leads', source=ref('post_words')) }} as leads
