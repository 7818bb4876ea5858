-- One row per loaded post that a record improves on: a later version, a fuller copy, or a record of the only
-- file that has it, if that is a table that was corrected or is read with other options,
-- or one that an earlier version misread.
{% import 'macros/identity.sql' as identity %}
{% set whole = 'hash(%s)' % identity.columns %}
with copies as not materialized (
    select post_id as id, source_id, edited_at, uri, is_read_anew, {{ identity.columns }}
    from {{ inline('offered_posts') }}
    join (
        select record, post_id, is_read_anew from {{ ref('placed_records') }}
        where not is_new and (is_same or is_read_anew or uri is not null)
    ) using (record)
),

differing as (
    select distinct id, old.whole
    from (select id, {{ whole }} as whole from copies) as copy
    join (
        select id, {{ whole }} as whole
        from {{ ref('loaded_posts') }} where id in (select post_id from {{ ref('placed_records') }})
    ) as old using (id)
    where copy.whole <> old.whole
),

histories as (
    select
        post_id as id,
        max(edited_at) as edited_at,
        case when count(distinct source_id) = 1 then min(source_id) end as only_source
    from {{ stored('post_sources') }} semi join differing on id = post_id
    group by post_id
),

rivals as (
    select
        copies.*,
        is_read_anew or
        {% if any_reread %}
        source_id is not distinct from only_source
            and (uri is null or source_id not in (select unnest($reread_ids::integer[])))
            and id not in (select post_id from {{ ref('familiar_records') }})
        {%- else %}false{% endif %} as is_correction
    from copies semi join differing using (id)
    left join (select id, only_source from histories) using (id)
    union all by name
    select *, false as is_correction
    from {{ ref('loaded_posts') }} semi join differing using (id)
    left join (select id, edited_at from histories) using (id)
),

best as (
    from rivals qualify row_number() over (partition by id order by is_correction desc, {{ identity.best_first() }}) = 1
)

select id, {{ identity.columns }} from best join differing using (id) where {{ whole }} <> differing.whole
