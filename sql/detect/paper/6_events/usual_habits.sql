-- No rows: the paper's method knows no habits.
select * from {{ stored('usual_habits') }} limit 0
