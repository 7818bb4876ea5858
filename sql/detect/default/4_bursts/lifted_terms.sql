-- One row per term and day on which it is lifted, all day or for some spells.
select lifted.*, term
from (select * from {{ ref('lifted_days') }} union all select * from {{ ref('flares') }}) as lifted
join {{ ref('terms') }} using (term_key)
