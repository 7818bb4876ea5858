-- One row per word that is common enough to count at a cold start: its rate in the language that uses it most.
{% import 'macros/alerts.sql' as alerts with context %}
select {{ alerts.term('word') }} as term, max(rate)::double as rate_in_language
from read_parquet($language_words)
where rate >= {{ tuning.prior_uses / tuning.prior_posts / tuning.words_per_post / 10 }}
group by word
