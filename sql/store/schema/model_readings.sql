-- One row per distinct text that a model of your own has read, so that it need not read it again.
create table {{ this }} (
    model varchar, -- The job, the model's name and its version.
    text_hash ubigint, -- md5_number_lower of the text.
    reading json, -- The label and score, or where the names are.
    is_used boolean -- Whether it has reached post_sentiment or post_entities. False after an interrupted run.
)
