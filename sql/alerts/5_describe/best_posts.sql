-- One row per alert and post among its best: of its latest posts, those with most of its keywords.
{% import 'macros/alerts.sql' as alerts with context %}
with best as (
    select alert, post_id, text, row_number() over (partition by alert order by fit desc, created_at, post_id) as place
    from (
        from {{ ref('raised_posts') }}
        qualify row_number() over (partition by alert order by created_at desc, post_id) <= {{ 2 * tuning.described_posts }}
    )
    qualify place <= {{ tuning.described_posts }}
)

select *, {{ alerts.words_of('text') }} as words from best
