-- One row per keyword that the paper's method clustered, with the merge that joins it to the keyword before.
create table {{ this }} (
    position integer, -- Its place in an order that keeps every cluster together, at any threshold.
    keyword varchar, -- The keyword.
    event_id integer, -- Its event; NULL if other events took all of its cluster's posts.
    step integer, -- The merge's turn in the loop, from 1; NULL if nothing joins it to the keyword before.
    similarity double, -- The similarity of the two clusters that merged. Up to the threshold, it joins no event.
    left_keyword varchar, -- One keyword of the closest pair, which caused the merge.
    right_keyword varchar -- The other.
)
