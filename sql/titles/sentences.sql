-- One row per sentence of a typical post, without what a headline would leave out.
with unescaped as (
    select
        cluster,
        place,
        replace(replace(replace(replace(replace(left(text, 1000),
            '&quot;', '"'), '&#39;', ''''), '&lt;', '<'), '&gt;', '>'), '&amp;', '&') as text
    from {{ ref('typical_texts') }}
),

parted as (
    select
        cluster,
        place,
        unnest(string_split(regexp_replace(text, $sentence_break, chr(10), 'g'), chr(10))) as passage
    from unescaped
),

sentences as (
    select cluster, place, unnest(regexp_extract_all(passage, $sentence)) as sentence
    from parted
    where length(passage) >= 6
),

trimmed as (
    select cluster, place, regexp_replace(regexp_replace(sentence, $leading_clutter, ''), $trailing_clutter, '') as sentence
    from sentences
),

unsigned as (
    select
        cluster,
        place,
        if(regexp_matches(sentence, $needs_last_word), sentence, rtrim(regexp_replace(sentence, $sign_off, ''), '., ')) as sentence
    from trimmed
)

select cluster, regexp_replace(sentence, '\s\s+|\t', ' ', 'g') as sentence, min(place) as place
from unsigned
where length(sentence) >= 6
group by all
