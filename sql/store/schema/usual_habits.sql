-- One row per term of a large database and weekday on which it is up in most weeks, so that update does not take that for news.
create table {{ this }} (
    term varchar, -- The stem of a word.
    weekday integer, -- 0 is Thursday, as 1 January 1970 was.
    habit_rate double -- Its uses per word of that weekday's posts.
)
