-- One row per pair of texts that are the same but for one slip of the keyboard, in a long word that is no name.
with texts as (
    select claim, string_split(clean, ' ') as words, len(words) as size
    from {{ ref('compared_texts') }}
    where size between 2 * $shared_words and $most_misspelt_words
),

-- Such a pair has one half in common, which few texts have with any other.
halves as (
    select claim, unnest([hash(size, words[:size // 2]), hash(words[size // 2 + 1:], -size)]) as half
    from texts
),

slots as (
    select claim, words[place] as word, hash(words[:place - 1], words[place + 1:], place) as context
    from (
        select *, unnest(range(1, size + 1)) as place
        from texts
        where claim in (select claim from halves qualify count(*) over (partition by half) > 1)
    )
    where length(word) >= $misspelt_letters - 1 and regexp_full_match(word, '[a-z'']+')
),

-- A slot that many words fill belongs to a template.
rivals as (
    select * from slots qualify count(*) over (partition by context) between 2 and $most_rivals
),

-- A name would have had a capital in the post.
spellings as (
    select claim, word, context
    from rivals
    join {{ ref('compared_texts') }} using (claim)
    join {{ ref('posts') }} on id = text_id
    where contains(text, word) and not regexp_matches(word, $telling)
)

select a.claim as copy, b.claim as original, '' as shared, [a.word, b.word] as differing
from spellings as a
join spellings as b on a.context = b.context and a.claim > b.claim
where a.word[1] = b.word[1]
    and greatest(length(a.word), length(b.word)) >= $misspelt_letters
    and damerau_levenshtein(a.word, b.word) = 1
