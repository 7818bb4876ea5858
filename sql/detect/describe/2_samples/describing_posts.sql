-- One row per post of an event's sample of differently worded posts, with the words that it opens with. They are drawn by lot,
-- with a bias to those that fit well, that several accounts word alike, and that came soon after it broke, which say what
-- happened rather than what people made of it. An account that writes much of an event does not fill its sample.
{% import 'macros/dialect.sql' as dialect %}
{% from 'macros/surprise.sql' import exact %}
{% set samples = tuning.samples %}
with wordings as materialized (
    select
        group_id,
        min_by(post, lot) as post,
        min_by(coalesce(author, post), lot) as author,
        min(lot) as lot,
        max(score) as score,
        count(*) as copies,
        -- A repost passes on a joke as readily as a report, and one account that repeats itself is one voice.
        case when min(author) = max(author) then 1 else least(greatest(sum(case when is_repost then 0 else 1 end), 1), {{ samples.most_voices }}) end as voices,
        min(created_at) as first_at
    from {{ ref('member_posts') }}
    group by group_id, wording
),

authors as (
    select group_id, author, count(*) as author_posts from wordings group by group_id, author having count(*) > 1
),

-- The work is bounded: the more posts a file has in events, the smaller a part of them is read.
sizes as (
    select
        group_id,
        least({{ samples.smallest_sample }} + count(*) * {{ samples.all_samples }} / sum(count(*)) over (), {{ samples.largest_sample }}) as sample_size
    from wordings
    group by group_id
),

judged as (
    select
        wordings.*,
        case when is_under_way then 0 else abs({{ dialect.seconds('first_at') }} - {{ dialect.seconds('started_at') }}) / 3600 end as hours_away,
        coalesce(author_posts, 1) as author_posts,
        sample_size
    from wordings
    join {{ ref('onsets') }} as onsets on onsets.group_id = wordings.group_id
    join sizes on sizes.group_id = wordings.group_id
    left join authors on authors.group_id = wordings.group_id and authors.author = wordings.author
),

drawn as (
    select
        *,
        row_number() over (
            partition by group_id order by cast(lot % 1000003 + 1 as double) * sqrt(author_posts / copies) / (score * voices * standing), lot
        ) as place
    from (select *, voices / sqrt(1 + hours_away / ({{ samples.early_hours }} * $pace)) as standing from judged) as stood
)

select
    group_id,
    post_id,
    drawn.author,
    lot,
    {{ exact('pow(copies, %s)' % samples.copies_power) }} as weight,
    {{ exact('pow(standing, %s)' % samples.standing_power) }} as standing,
    words[:{{ tuning.bursts.lead_words }}] as lead
from (select group_id, post, author, lot, copies, standing from drawn where place <= sample_size) as drawn
join {{ ref('post_words') }} using (post)
