-- One row per term, or pair of words, that gets weights.
create table vocabulary as
with counted as (
    select term, next_term, sum(if(is_variant, $variant, 1)) as uses
    from used
    join texts using (text_id)
    where regexp_replace(term, '^not_', '') not in (select unnest($silent))
    group by all
),

listed as (
    select unnest($words) as word except select unnest($silent)
),

chosen as (
    select term, null as next_term from counted group by term having sum(uses) >= $least
    union
    select word, null from listed semi join counted on term = word
    union
    select 'not_' || term, null from counted semi join listed on term = word group by term having sum(uses) >= $least
    union
    select term, next_term
    from counted
    where uses >= $least
        and regexp_full_match(term || ' ' || next_term, '[a-z'']+ [a-z'']+')
        and next_term not in (select unnest($silent))
)

select (row_number() over (order by term, next_term) - 1)::integer as number, * from chosen
