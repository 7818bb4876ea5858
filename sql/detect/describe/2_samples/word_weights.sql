-- One row per word of a sample of all posts: the share of posts that have it. A word that is not listed is rarer still.
{% import 'macros/dialect.sql' as dialect %}
{% set step %}(cast(floor({{ '$window_posts' if windowed else '$all_posts' }} / {{ tuning.samples.file_sample }}) as bigint) + 1){% endset %}
with sample as (
    select words[:{{ tuning.bursts.lead_words }}] as words from {{ ref('post_words') }} where {{ dialect.is_sampled('created_at', 'size', step) }}
)

select word, count(*) / (select count(*) from sample) as file_share
from (select unnest(list_distinct(words)) as word from sample) as words
group by word
