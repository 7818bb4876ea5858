-- One row per cluster of keywords that the paper's method gives at another threshold, ranked as in the paper.
{% import 'macros/stored_macros.sql' as macros with context %}
{% import 'macros/merging.sql' as merging %}
{% set lowest_cut %}
least(
    cast({{ macros.setting('detect', 'threshold') }} as double),
    cast({{ macros.setting('detect', 'beta') }} as double)
)
{% endset %}
{% set refusal %}
case
    when {{ macros.setting('detect', 'method') }} is distinct from 'paper'
        then 'These events are not of the paper''s method. Run detect with --method paper first.'
    when threshold is null or threshold not between 0 and 1 then 'The threshold must be from 0 to 1.'
    when threshold < {{ lowest_cut }}
        then format('Merges are stored down to {}. For a lower cut, run detect with --threshold {}.', {{ lowest_cut }}, threshold)
end
{% endset %}
{% call macros.table_macro('threshold', order='rank', refusal=refusal) %}
with keyword_tree as (
    select position as keyword_id, event_id, {{ merging.cut('threshold') }} as group_id
    from {{ stored('merges') }}
),

event_representatives as (
    select
        position as keyword_id,
        keyword,
        sum(frequency) as frequency,
        min(block_start) as first_block,
        max(block_start) as last_block
    from {{ stored('merges') }}
    join {{ stored('keyword_index') }} using (keyword)
    group by position, keyword
),

ranked_groups as (
{{ step('ranked_groups', 'paper', ref=cte) }}
)

select
    cast(place as integer) as rank,
    list(keyword order by frequency desc, keyword) as keywords,
    min(first_block) as first_block,
    max(last_block) as last_block,
    list_sort(list_distinct(list(event_id))) as event_ids
from ranked_groups
join keyword_tree using (group_id)
join event_representatives using (keyword_id)
group by place
{% endcall %}
