-- One row per word of an event's best sentence: what a label gains by having it, and loses by starting or ending with it.
-- It loses if the word is bound to its neighbour. The loss is null where no label may start or end.
{% set labels = tuning.labels %}
with bound as (
    select
        *,
        -- A mark of punctuation or a handle parts two clauses, and so does 's between two names.
        not starts_with(spelt, text) or text = '' or starts_with(text, '@')
        or lag(not ends_with(spelt, text) or text = '' or starts_with(text, '@'), 1, true) over title
        or is_capital and lag(is_capital and regexp_matches(text, '[''’]s$')) over title as opens_clause,
        lag(is_capital) over title and not opens_clause as follows_name,
        if(not opens_clause and not is_capital and is_content and lag(is_content and not is_capital) over title, {{ labels.plain_bond }}, 0) as bond,
        regexp_matches(text, $denying) as denies,
        regexp_matches(text, $governing) as governs,
        coalesce(weight >= {{ labels.least_edge_weight }}, false) as tells
    from {{ ref('title_words') }}
    window title as (partition by group_id order by position)
)

select
    group_id,
    position,
    text,
    len(string_split(text, ' ')) as size,
    opens_clause,
    is_capital,
    -- A word that always follows the one before it adds less.
    round(coalesce(weight * (1 - {{ labels.bound_discount }} * needs_before), if(is_capital or governs, 0, -{{ labels.filler_cost }})), 6) as gain,
    -- A label that began soon after "no" would say the opposite.
    case
        when not (tells or denies or governs or is_capital and (position > 1 or ends_with(text, '.'))) then null
        when opens_clause then 0
        when lag(governs) over title or bool_or(denies) over (title rows between {{ labels.denied_words }} preceding and 1 preceding) then null
        else {{ labels.inner_start }} + greatest(needs_before, bond, if(follows_name and is_capital, {{ labels.name_start }}, 0))
    end as start_loss,
    -- A name may lose its first words, such as a title, but hardly its last. The word after a name is often a verb, which needs more.
    case
        when not (tells or is_capital and follows_name) then null
        when lead(opens_clause, 1, true) over title then 0
        when lead(follows_name and is_capital) over title then {{ labels.name_end }}
        else greatest(needs_after, lead(bond) over title, if(follows_name and not is_capital, {{ labels.verb_bond }}, 0))
    end as end_loss
from bound
window title as (partition by group_id order by position)
