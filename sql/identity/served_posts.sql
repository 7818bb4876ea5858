-- One row per post, read from the source where it lies, or loaded.
{% import 'macros/identity.sql' as identity %}
{# A view has no table of cleaned posts, so each part of it cleans only the records that it needs. #}
{% set ids = inline('keyed_posts') if in_place else ref('cleaned_posts') %}
{% macro posts(only) -%}
    select * replace (case when uri is not null then edited_at end as edited_at)
    from {{ inline('cleaned_posts', only=only) if in_place else '(from %s %s)' % (ref('cleaned_posts'), only) }}
    where is_post {{ 'and not is_private' if not include_private }}
{%- endmacro %}
with withdrawn as (
    select id from {{ ref('withdrawn_posts') }}
    {% if 'deletes' in types or 'replaces' in types %}
    union select id from ({{ identity.notices(ids, types) }})
    {% endif %}
),

suffixed as (
    select post_id, given_id from {{ ref('post_sources') }} where given_id is not null
),

doubtful_ids as (
    select id from {{ ids }} group by id having count(*) > 1
    union select id from {{ ids }} semi join {{ ref('loaded_posts') }} using (id)
    union select given_id from suffixed
    union select id from withdrawn
    {% if 'uri' in types %}
    union select id from {{ ids }} semi join (select uri from {{ ids }} group by uri having count(*) > 1) using (uri)
    {% endif %}
),

held as (
    select id, {{ identity.digest }} as digest from {{ ref('loaded_posts') }} semi join doubtful_ids using (id)
),

{% if in_place %}
seen as (
    from {{ ref('post_fingerprints') }} semi join doubtful_ids on hash(id) = id_hash
),

{% endif %}
-- The best copy of each post. One that its platform knows under several ids keeps the one that it had.
copies as (
    select * {% if 'uri' in types %}replace (first_value(id) over (
        partition by coalesce(uri, id || digest) order by hash(id) in (select id_hash from seen) desc, id asc
    ) as id){% endif %}

    from (select *, {{ identity.digest }} as digest from ({{ posts('semi join doubtful_ids using (id)') }}))
    anti join withdrawn using (id)
    qualify row_number() over (partition by coalesce(uri, id || digest) order by {{ identity.best_first() }}) = 1
),

rivals as (
    select
        *,
        id in (select id from held) or {{ identity.made_id(1) }} in (select post_id from suffixed) as needs_suffix,
        {{ '%s in (select fingerprint from seen)' % identity.fingerprint if in_place else 'false' }} as had_id
    from copies anti join held using (id, digest)
),

-- A shared id stays with the post that had it when the source was last read, or else goes to the earliest.
doubtful as (
    select id, {{ identity.columns }} from {{ ref('loaded_posts') }} where false
    {% if ids_repeat %}
    union all
    select
        if(needs_suffix or row_number() over (
            partition by id order by needs_suffix asc, had_id desc, created_at asc nulls last, digest asc
        ) > 1, {{ identity.made_id(1) }}, id),
        {{ identity.columns }}
    from rivals
    {% endif %}
    {% if ids_missing %}
    union all
    select
        {{ identity.made_id('row_number() over (partition by digest, line >> 40 order by line asc, %s)' % identity.best_first()) }},
        {{ identity.columns }}
    from (select *, {{ identity.digest }} as digest from ({{ posts('where id is null') }}))
    {% endif %}
)

select id, {{ identity.columns }} from {{ ref('loaded_posts') }}
union all
select id, {{ identity.columns }}
from ({{ posts(('anti join doubtful_ids using (id) ' if ids_repeat else '') ~ 'where id is not null') }})
union all
select * from doubtful anti join {{ ref('loaded_posts') }} using (id)
qualify row_number() over (partition by id order by {{ identity.best_first(edits=false) }}) = 1
