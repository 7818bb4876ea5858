name: newsroom
profile: newsroom

flags:
  send_anonymous_usage_stats: false

models:
  newsroom:
    +materialized: table
