-- One row: what may be wrong with the labels.
select
    min(problem) as problem,
    (select min(id) from (select id from {{ ref('labels') }} where id != '' group by id having count(*) > 1)) as labelled_twice,
    count(label) filter (is_known) as known,
    count(label) filter (not is_known) as unknown,
    min(id) filter (not is_known and label is not null) as unknown_id
from (select *, coalesce(id in (select id from {{ ref('posts') }}), false) as is_known from {{ ref('labels') }})
