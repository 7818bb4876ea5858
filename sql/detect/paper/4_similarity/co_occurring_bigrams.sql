-- One row per event keyword and each of its most frequent co-occurring bigrams, the FCB set. It holds the keyword too.
select keyword_id, bigram, frequency
from {{ ref('co_occurrences') }}
qualify row_number() over (partition by keyword_id order by frequency desc, bigram) <= $co_occurring
