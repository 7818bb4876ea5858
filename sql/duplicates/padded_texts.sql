-- One row per pair of texts in ideographs that are the same but for punctuation, or for one added ideograph.
with texts as (
    select
        claim,
        regexp_replace(clean, ' ?([{{ rules.UNSPACED }}]+) ?', '\1', 'g') as letters,
        length(letters) as size,
        list_sum(list_transform(string_split(letters, ''), lambda letter: unicode(letter))) as code_sum
    from (select claim, clean from {{ ref('compared_texts') }} where size <= $longest_text and strlen(clean) > size)
    where regexp_matches(clean, '[{{ rules.IDEOGRAPHS }}]')
        and length(regexp_replace(clean, '[^{{ rules.UNSPACED }}]+', '', 'g')) >= 2 * $shared_letters
),

-- Such a pair has in common one half of the shorter text.
halves as (
    select *, unnest([hash(shorter, left(letters, shorter // 2)), hash(right(letters, shorter // 2), -shorter)]) as half
    from (select *, unnest([size, size - 1]) as shorter from texts)
),

-- A half that many texts have belongs to a template, so each meets only the first few.
pairs as (
    select
        a.claim as copy,
        b.claim as original,
        a.letters as copied,
        b.letters,
        abs(a.size - b.size) as added,
        abs(a.code_sum - b.code_sum) as code
    from halves as a
    join (from halves qualify row_number() over (partition by half order by claim) <= $most_rivals) as b
        on a.half = b.half and a.claim > b.claim
)

-- The sums of the code points differ by that of the added character.
select distinct copy, original, '' as shared, []::varchar[] as differing
from (select *, chr(if(code < 55296, code, 0)::integer) as letter from pairs)
where copied = letters or (
    added = 1
    and regexp_matches(letter, '[{{ rules.IDEOGRAPHS }}]')
    and not regexp_matches(letter, $telling_ideograph)
    and replace(copied, letter, '') = replace(letters, letter, '')
)
