-- One row per word of the stream's first posts that the language knows, with its rate there.
-- The lists have no numbers, and a number is rarer the more digits it has.
select word, coalesce(max(rate)::double, {{ language.number_rate }}e0 * pow({{ language.digit_factor }}e0, length(word))) as rate
from (select distinct unnest(words) as word from {{ ref('heard_words') }} where post <= {{ tuning.reach }})
left join read_parquet($language_words) using (word)
where rate is not null or regexp_matches(word, '^[0-9]')
group by word
