-- One row per time that watch has printed an alert.
create table {{ this }} (
    event_id integer, -- The id that it printed for the event. Look in merged_ids if it is not in events.
    reported_at timestamp -- When it was printed, in UTC.
)
