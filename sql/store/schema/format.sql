-- One row: the version of the stored format.
create table {{ this }} (
    version integer -- Rises when the tables change shape.
)
