-- One row per offered record that has no id, or that may be the same post as another. All others are simply new.
{% import 'macros/identity.sql' as identity %}
with offered as not materialized {{ inline('offered_posts') }},

held as (
    select id, {{ identity.fingerprint }} as held_fingerprint
    from {{ ref('posts') }} semi join offered using (id)
),

doubtful_ids as (
    select id from held
    union select given_id from {{ stored('post_sources') }} where given_id is not null
    {% if ids_repeat %}
    union select id from offered group by id having count(*) > 1
    {% endif %}
    {% if 'uri' in types %}
    union select id from offered semi join {{ stored('post_sources') }} using (uri)
    {% if ids_repeat %}
    union select id from offered semi join (select uri from offered group by uri having count(*) > 1) using (uri)
    {% endif %}
    {% endif %}
    {% if any_claimable %}
    union select id from offered semi join {{ ref('claimable_posts') }} as old on old.saying = hash(offered.created_at, text)
    {% endif %}
),

compared as (
    select
        record, source_id, id, uri, edited_at, created_at, author,
        hash(text) as words,
        hash(created_at, text) as saying,
        held_fingerprint is not null as is_taken,
        coalesce(held_fingerprint = {{ identity.fingerprint }}, false) as is_held,
        case when not is_held then {{ identity.digest }} end as digest
    from (from offered where id is null or id in (from doubtful_ids))
    left join held using (id)
),

-- A part of a growing file counts on from the rows that were alike in its earlier parts.
earlier as (
    select post_id[2:17] as digest, count(distinct post_id) as alike
    from {{ stored('post_sources') }}
    where {{ "source_id = $source_ids and prefix(post_id, 'g') and given_id is null" if continues else 'false' }}
    group by all
)

select * exclude (digest), {{ identity.made_id(1) }} as made_id from compared where id is not null
union all
select
    compared.* exclude (digest),
    {{ identity.made_id('coalesce(alike, 0) + row_number() over (partition by source_id, digest order by record)') }}
from compared left join earlier using (digest)
where id is null
