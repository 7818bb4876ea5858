-- One row per stop word. Choosing languages from the posts would let later posts change earlier alerts, so all count.
with lexicon as (from read_parquet($language_words))

select word from lexicon where is_stop_word and language = 'en'
union
select unnest(['', 'rt', 'qt', 'mt', 'via', 'amp'] || $calendar_words || [chr(code::integer) for code in range(97, 123)])
union
select word from lexicon
anti join (from lexicon where language = 'en' and rate >= {{ tuning.english_rate }}) using (word)
where is_stop_word and rate >= {{ tuning.stop_rate }}
