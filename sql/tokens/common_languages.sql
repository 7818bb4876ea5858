-- One row per language whose stop words all apply: at least a tenth of the posts are in it.
select language
from {{ ref('sample_languages') }}
group by language
having count(*) >= 0.1 * (select count(*) from {{ ref('sample_languages') }})
