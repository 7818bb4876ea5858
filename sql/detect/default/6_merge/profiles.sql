-- One row per group and leading term: a vector of length 1 that says what the group is about.
-- In the result of a search every post is on one subject, so a term counts only as far as the group uses it more than the file does.
-- And it counts only as far as groups hold its posts, since a term that is all over the chatter too is the file's theme.
{% from 'macros/surprise.sql' import exact %}
with shares as (
    select
        group_id,
        term_id,
        greatest(
            uses / posts - {{ tuning.merge.search_contrast }} * post_share * (select least(count(*), 1) from {{ ref('search_terms') }}),
            0
        ) as share,
        lifts / uses as lift,
        saliences / uses as salience,
        {{ 'sum(uses) over (partition by term_id) / burst_posts' if level.is_event else 1 }} as held
    from {{ terms }}
    join {{ spans }} using (group_id)
    join {{ ref('term_sizes') }} using (term_id)
    where uses >= {{ tuning.merge.fewest_uses }}
),

leading_terms as (
    select
        group_id,
        term_id,
        {{ exact('pow(share, %s) * salience * lift * held' % level.share_power) }} as weight,
        share * lift as anchor
    from shares
    where weight > 0
    qualify row_number() over (partition by group_id order by weight desc, term_id) <= {{ level.profile_terms }}
)

select
    group_id,
    term_id,
    anchor,
    {{ exact('weight / sum(weight) over (partition by group_id)') }} as part,
    {{ exact('weight / sqrt(sum(weight * weight) over (partition by group_id))') }} as weight
from leading_terms
