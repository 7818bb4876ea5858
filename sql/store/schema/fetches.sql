-- One row per search that posts were fetched for. Delete a row to fetch that search from the start.
create table {{ this }} (
    service varchar, -- x, bluesky, mastodon, jetstream or rss.
    server varchar, -- The address that was asked.
    query varchar, -- The query as given, or the address of a feed.
    bookmark json -- The newest post that was fetched, and the stretches below it that were not.
)
