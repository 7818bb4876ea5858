-- One row per event: its keywords, the strongest first, with overlapping bigrams joined into phrases.
select group_id, et_phrases(list(concat_ws(' ', word, next_word) order by place), list(used_by order by place)) as keywords
from {{ ref('leading_keywords') }}
group by group_id
