-- One row per word of a term that is common on some day. Such a term may flare for some hours and leave its day's count as usual.
select word_key, term_key
from {{ ref('word_terms') }}
where term_key in (select term_key from {{ ref('expected_uses') }} where expected >= {{ tuning.bursts.common_uses }})
