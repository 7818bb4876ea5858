-- One row per post of a source that is not among the loaded posts, with an id that no other post has.
{% set digest = "left(md5(concat_ws(chr(31), created_at, author, text)), 16)" %}
{% set best_first = "created_at, length(text) desc, text, author, is_repost, lat, lon, lang, reposts desc, likes desc" %}
{# A view has no table of cleaned posts, so each part of it cleans only the records that it needs. #}
{% set ids = inline('keyed_posts') if in_place else ref('cleaned_posts') %}
{% macro posts(only) -%}
    select * exclude (is_post, reason, is_private, deletes, replaces, edited_at, uri)
    from {{ inline('cleaned_posts', only=only) if in_place else '(from %s %s)' % (ref('cleaned_posts'), only) }}
    where is_post
{%- endmacro %}
with known as not materialized (
    select id, created_at, text, author from {{ ref('known_posts') }}
),

-- The same id whenever the file is read. Rows that are alike within one file stay separate.
unidentified as (
    select * exclude (line, digest) replace (
        concat('g', digest, '-' || nullif(row_number() over (partition by digest, line >> 40 order by {{ best_first }}), 1)) as id
    )
    from (select *, {{ digest }} as digest from ({{ posts('where id is null') }}))
),

shared_ids as (
    select id from {{ ids }} group by id having count(*) > 1
    union
    select id from {{ ids }} semi join known using (id)
),

held as (
    select * from known semi join shared_ids using (id)
),

rivals as (
    select * exclude (line) from ({{ posts('semi join shared_ids using (id)') }})
    anti join held using (id, created_at, text)
),

-- An id belongs to the stored post that has it, or else to the earliest and fullest.
holders as (
    select id, created_at as held_at, text as held_text, author as held_author
    from held
    union all
    select id, created_at, text, author
    from rivals anti join held using (id)
    qualify row_number() over (partition by id order by {{ best_first }}) = 1
),

-- Row numbers, and ids that a spreadsheet has rounded, are shared by different posts. Those get a suffix.
told_apart as (
    select rivals.* replace (case
        when text = held_text and (length(id) >= 10 or created_at is not distinct from held_at) then id
        when created_at = held_at and not regexp_full_match(id, '\d{15}0{2,}')
            and (length(id) >= 10 or author is not distinct from held_author) then id
        else id || '-' || {{ digest }}
    end as id)
    from rivals join holders using (id)
),

doubtful as (
    select * from {{ ref('known_posts') }} where false
    {% if ids_repeat %}
    union all by name select * from told_apart
    {% endif %}
    {% if ids_missing %}
    union all by name select * from unidentified
    {% endif %}
)

select * exclude (line)
from ({{ posts(('anti join shared_ids using (id) ' if ids_repeat else '') ~ 'where id is not null') }})
union all by name
select * from doubtful anti join known using (id)
qualify row_number() over (partition by id order by {{ best_first }}) = 1
