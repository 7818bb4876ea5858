-- One row per alert: what `watch` said, or would have said, and when.
create table {{ this }} (
    alert_id integer, -- The alert's id.
    raised_at timestamp, -- The time of the post that set it off, in UTC.
    kind varchar, -- new, or grown if an earlier alert has become several times as large.
    title varchar, -- A headline in the posts' own words.
    title_post_id varchar, -- The post that the headline is from.
    follows integer, -- For one of kind grown, the alert that first told of it.
    keywords varchar[], -- The words that its posts share, the strongest first.
    started_at timestamp, -- The time of its first post, in UTC.
    posts integer, -- Posts that it rests on. Reposts and copies of those are not counted.
    authors integer, -- Distinct writers of those posts; NULL if they are not known.
    places varchar[], -- Places that several of its best posts name.
    mood varchar, -- positive, neutral or negative; NULL if too few of its posts can be judged.
    expected_posts double, -- Posts that would have had its strongest keyword in that time at the usual rate.
    score double -- How unlikely that many posts are: a log-likelihood ratio.
)
