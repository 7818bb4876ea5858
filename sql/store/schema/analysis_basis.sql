-- One row in a large database: what was chosen when all its posts were last analysed. An update of a few days chooses the same.
create table {{ this }} (
    posts bigint, -- The posts that were analysed.
    languages varchar[], -- The languages that they are in.
    language_shares double[], -- The share of the posts that is in each of those.
    search_terms varchar[] -- The stems of the words that they were collected by.
)
