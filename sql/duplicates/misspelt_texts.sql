-- One row per pair of texts that are the same but for one slip of the keyboard, in a long word that is no name.
{% from 'macros/duplicates.sql' import is_among %}
with texts as not materialized (
    select claim, string_split(clean, ' ') as words, len(words) as size
    from (select claim, clean from {{ ref('compared_texts') }})
),

-- Such a pair has one half in common, which few texts have with any other.
halves as materialized (
    select claim, unnest(if(
        size between 2 * $shared_words and $most_misspelt_words,
        [hash(size, words[:size // 2]), hash(words[size // 2 + 1:], -size)],
        []
    )) as half
    from texts
),

shared_halves as (
    select half from halves group by half having count(*) > 1
),

-- A word's context is a hash of all the other words with their places.
marked as (
    select claim, words, list_transform(words, lambda word, place: hash(xor(hash(word), place::ubigint))) as marks
    from texts
    where {{ is_among('claim', 'select claim from halves semi join shared_halves using (half)') }}
),

slots as (
    select claim, word, xor(whole, mark) as context
    from (select claim, list_bit_xor(marks) as whole, unnest(words) as word, unnest(marks) as mark from marked)
    where strlen(word) >= $misspelt_letters - 1
),

-- A slot that many words fill belongs to a template.
rivals as (
    select *
    from slots
    where {{ is_among('context', 'select context from slots group by context having count(*) between 2 and $most_rivals') }}
),

-- A name would have had a capital in the post.
spellings as (
    select claim, word, context
    from rivals
    join {{ ref('compared_texts') }} using (claim)
    join {{ ref('posts') }} on id = text_id
    where if(contains(text, word), regexp_full_match(word, '[a-z'']+') and not regexp_matches(word, $telling), false)
)

select a.claim as copy, b.claim as original, '' as shared, [a.word, b.word] as differing
from spellings as a
join spellings as b on a.context = b.context and a.claim > b.claim
where a.word[1] = b.word[1]
    and greatest(length(a.word), length(b.word)) >= $misspelt_letters
    and damerau_levenshtein(a.word, b.word) = 1
