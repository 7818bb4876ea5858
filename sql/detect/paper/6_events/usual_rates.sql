-- No rows: the paper's method analyses every post again in an update, and so keeps no rates.
select * from {{ stored('usual_rates') }} limit 0
