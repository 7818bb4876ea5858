-- One row per group and leading term: a vector of length 1 that says what the group is about.
-- In the result of a search every post is on one subject, so a term counts only as far as the group uses it more than the file does.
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
        saliences / uses as salience
    from {{ terms }}
    join {{ spans }} using (group_id)
    join {{ ref('term_sizes') }} using (term_id)
    where uses >= {{ tuning.merge.fewest_uses }}
),

leading_terms as (
    select
        group_id,
        term_id,
        {{ exact('pow(share, %s) * salience * pow(lift, %s)' % (level.share_power, tuning.merge.lift_power)) }} as weight,
        share * lift as anchor
    from shares
    where weight > 0
    qualify row_number() over (partition by group_id order by weight desc, term_id) <= {{ level.profile_terms }}
)

select group_id, term_id, anchor, {{ exact('weight / sqrt(sum(weight * weight) over (partition by group_id))') }} as weight
from leading_terms
