-- One row per part that has several labels: the adjusted Rand index and adjusted mutual information of its labelled posts.
-- A post in no event is a cluster of its own. The mutual information is normalised by the mean of the two entropies.
{% macro pairs(size) %}sum(cast({{ size }} as double) * ({{ size }} - 1) / 2){% endmacro %}
{% macro entropy() %}-sum(size / total * ln(size / total)){% endmacro %}
{% macro log_choices(from_many, few) %}(lgamma({{ from_many }} + 1) - lgamma({{ few }} + 1) - lgamma({{ from_many }} - ({{ few }}) + 1)){% endmacro %}
with cells as (
    select part, label, (found, if(found is null, id, null)) as cluster, count(*) as size, sum(count(*)) over (partition by part) as total
    from {{ ref('scored_posts') }}
    where label is not null
    group by part, label, cluster
),

labels as (
    select part, total, label, sum(size) as size from cells group by part, total, label
),

clusters as (
    select part, total, cluster, sum(size) as size from cells group by part, total, cluster
),

observed as (
    select
        part,
        cells.total,
        {{ pairs('cells.size') }} as pairs_in_both,
        sum(cells.size / cells.total * ln(cells.total * cells.size / (labels.size * clusters.size))) as information
    from cells
    join labels using (part, label)
    join clusters using (part, cluster)
    group by part, cells.total
),

-- By chance, a label of size a and a cluster of size b share k posts with the hypergeometric probability.
-- Beyond `reach` from its mean, that is under e^-50 in all.
chances as (
    select
        part, total, a, b,
        labels * clusters as times,
        a * b // total as mean,
        cast(10 * sqrt(mean) + 50 as bigint) as reach,
        unnest(generate_series(greatest(1, a + b - total, mean - reach), least(a, b, mean + reach))) as k
    from (select part, cast(total as bigint) as total, cast(size as bigint) as a, count(*) as labels from labels group by all)
    join (select part, cast(size as bigint) as b, count(*) as clusters from clusters group by all) using (part)
),

expected as (
    select
        part,
        sum(
            times * k / total * ln(total * k / (a * b))
            * exp({{ log_choices('a', 'k') }} + {{ log_choices('total - a', 'b - k') }} - {{ log_choices('total', 'b') }})
        ) as by_chance
    from chances
    group by part
),

sides as (
    select
        *,
        label_pairs * cluster_pairs / (total * (total - 1) / 2) as pairs_by_chance,
        label_pairs + cluster_pairs = 2 * pairs_in_both as is_perfect
    from observed
    join expected using (part)
    join (
        select part, {{ pairs('size') }} as label_pairs, {{ entropy() }} as label_entropy from labels group by part having count(*) > 1
    ) using (part)
    join (select part, {{ pairs('size') }} as cluster_pairs, {{ entropy() }} as cluster_entropy from clusters group by part) using (part)
)

select
    part,
    if(is_perfect, 1, (pairs_in_both - pairs_by_chance) / ((label_pairs + cluster_pairs) / 2 - pairs_by_chance)) as ari,
    if(is_perfect, 1, (information - by_chance) / ((label_entropy + cluster_entropy) / 2 - by_chance)) as ami
from sides
