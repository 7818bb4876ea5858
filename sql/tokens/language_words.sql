-- One row per language and stop word of it.
select unnest($stop_word_languages) as language, unnest($stop_word_texts) as word
