name: listeners
profile: listeners

flags:
  send_anonymous_usage_stats: false

models:
  listeners:
    +materialized: table
