-- One row per pair of texts that say the same: one is the other cut off, or with harmless clauses around it.
{% from 'macros/duplicates.sql' import harmless %}
with tails as (
    select claim, is_cut, skipped, opening, clauses[skipped + 1:] as rest, concat_ws(' ', rest) as tail
    from {{ ref('compared_texts') }}
    join {{ ref('duplicate_index') }} on post_id = text_id
    where len(string_split(tail, ' ')) >= $shared_words
),

-- Both searches look up whole strings, so a flood of posts with one opening never meets itself pair by pair.
trimmed as (
    select claim, concat_ws(' ', rest[:len(rest) - dropped]) as core
    from (select *, unnest(range(least(len(rest), $added_words + 1))) as dropped from tails)
    where dropped = 0 or {{ harmless("concat_ws(' ', rest[len(rest) - dropped + 1:])") }}
),

extended as (
    select trimmed.claim as longer, tails.claim as shorter
    from trimmed
    join tails on tails.tail = trimmed.core and tails.skipped = 0
),

cut_lengths as (
    select distinct opening, length(tail) as letters from tails where is_cut
),

beginnings as (
    select claim, skipped, left(tail, letters) as beginning
    from tails
    join cut_lengths using (opening)
    where letters <= length(tail)
        and not regexp_matches(tail[letters:letters + 1], '\pN[^ ]')  -- "12..." is not the start of "120"
),

cut_off as (
    select beginnings.claim as longer, tails.claim as shorter
    from beginnings
    join tails on tail = beginning
    where tails.is_cut and least(tails.skipped, beginnings.skipped) = 0
)

select distinct greatest(longer, shorter) as copy, least(longer, shorter) as original
from (from extended union all from cut_off)
where longer <> shorter
