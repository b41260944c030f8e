comment-upstream-of-everything:
  project: bookshop
  edit: [[models/staging/stg_orders.sql, "with source as (", "-- Orders, less the test ones. Never join here.\nwith source as ("]]
  severity: none
  reason: A comment.
  policies: []
jinja-comment:
  project: bikeshare
  edit: [[models/core/trips.sql, "WHERE r.seconds", "{# shorter rides are false starts #}\nWHERE /* a minute */ r.seconds"]]
  severity: none
  reason: Comments in an incremental model need no refresh.
  policies: []
whitespace:
  project: bookshop
  edit: [[models/marts/fct_orders.sql, "    from orders\n    left join totals on ", "    from   orders\n\n    left join totals\n\t\ton "]]
  severity: none
  reason: White space.
  policies: []
keyword-case-and-layout:
  project: bikeshare
  write:
    models/base/rides.sql: |
      select
          ride_id
        , rider_id
        , station_id
        , started_at
        , seconds
        , bike_kind
        , loaded_at
      from {{ ref("raw_rides") }}
      qualify row_number() over (partition by ride_id order by loaded_at desc) = 1
  severity: none
  reason: What a formatter does.
  policies: []
equivalent-spellings:
  project: bookshop
  edit:
    - [models/marts/daily_revenue.sql, "status != 'cancelled' and books > 0", "(books > 0) and status <> 'cancelled'"]
    - [models/marts/daily_revenue.sql, "group by 1", "group by ordered_on"]
    - [models/staging/stg_order_lines.sql, "cast(quantity as integer)", "quantity::int"]
  severity: none
  reason: The same conditions, key and cast, spelled in other ways.
  policies: []
aliases-renamed:
  project: bookshop
  write:
    models/marts/genre_sales.sql: |
      select books.genre, sum(lines.quantity) as copies
      from {{ ref('stg_order_lines') }} lines
      join {{ ref('stg_books') }} books on books.book_id = lines.book_id
      group by books.genre
  severity: none
  reason: Table aliases are private, and equality has no order.
  policies: []
subquery-made-cte:
  project: bikeshare
  write:
    models/reports/station_usage.sql: |
      {{ config(materialized='table') }}

      WITH counted AS (
          SELECT station_id, COUNT(*) AS n FROM {{ ref('trips') }} GROUP BY 1
      )
      SELECT s.station_id, s.station_name, COALESCE(counted.n, 0) AS trips
      FROM {{ ref('stations') }} s
      LEFT JOIN counted ON counted.station_id = s.station_id
  severity: none
  reason: The same query.
  policies: []
ctes-inlined:
  project: bookshop
  write:
    models/staging/stg_orders.sql: |
      select id as order_id, customer_id, ordered_on, status, channel, coupon
      from {{ source('shop', 'orders') }}
      where not is_test
  severity: none
  reason: The same query.
  policies: []
star-spelled-out:
  project: bikeshare
  edit: [[models/base/stations.sql, "SELECT *", "SELECT station_id, station_name, district, docks"]]
  severity: none
  reason: These are the seed's columns, in order.
  policies: []
macro-reformatted:
  project: bookshop
  write:
    macros/money.sql: |
      {# Prices arrive in cents. #}
      {% macro to_euros(amount) %}
          ROUND( {{ amount }} / 100.0 , 2 )
      {% endmacro %}
  severity: none
  reason: The macro gives the same expression.
  policies: []
macro-added:
  project: bookshop
  write:
    macros/percent.sql: "{% macro percent(a, b) %}100.0 * {{ a }} / nullif({{ b }}, 0){% endmacro %}\n"
  severity: none
  reason: Nothing calls it.
  policies: []
description-edited:
  project: bookshop
  edit: [[models/marts/marts.yml, "One row for each real order.", "One row for each order, test orders aside."]]
  severity: none
  reason: Documentation.
  policies: []
column-documented:
  project: bookshop
  edit: [[models/staging/staging.yml, "      - name: book_id\n", "      - name: genre\n        description: The shelf.\n      - name: book_id\n"]]
  severity: none
  reason: Documentation of a column that exists.
  policies: []
readme-edited:
  project: bookshop
  edit: [[README.md, "An online bookshop.", "A small online bookshop."]]
  severity: none
  reason: The file is no node; it must still be listed.
  policies: []
tag-added:
  project: bikeshare
  edit: [[models/core/trips.sql, "unique_key='ride_id'", "unique_key='ride_id', tags=['hourly']"]]
  severity: none
  reason: A tag.
  policies: []
key-spelled-as-list:
  project: bikeshare
  edit: [[models/core/trips.sql, "unique_key='ride_id'", "unique_key=['ride_id']"]]
  severity: none
  reason: The same key.
  policies: []
test-added:
  project: bookshop
  edit: [[models/staging/staging.yml, "data_tests: [unique]", "data_tests: [unique, not_null]"]]
  severity: none
  reason: A new test.
  policies: []
seed-added:
  project: bikeshare
  write: {seeds/holidays.csv: "day,label\n2024-05-01,May Day\n"}
  severity: none
  reason: Nothing reads it.
  policies: []
column-added:
  project: bookshop
  edit: [[models/staging/stg_customers.sql, "        signed_up_on\n", "        signed_up_on,\n        referrer\n"]]
  severity: none
  reason: Its one reader names its columns.
  policies: []
aggregate-added:
  project: bookshop
  edit: [[models/marts/daily_revenue.sql, "as revenue\n", "as revenue,\n    avg(amount) as average_order\n"]]
  severity: none
  reason: An added column on a dashboard's table; the grain stays.
  policies: []
column-added-by-lookup:
  project: bikeshare
  edit:
    - [models/reports/plan_minutes.sql, "AS minutes\n", "AS minutes, MAX(s.docks) AS largest_station\n"]
    - [models/reports/plan_minutes.sql, "GROUP BY", "LEFT JOIN {{ ref('stations') }} s ON s.station_id = t.station_id\nGROUP BY"]
  severity: none
  reason: A left join on a key that is tested unique neither adds nor drops rows.
  policies: []
unused-model-added:
  project: bookshop
  write:
    models/marts/long_books.sql: "select book_id, title from {{ ref('stg_books') }} where pages > 300\n"
  severity: none
  reason: Nothing reads it.
  policies: []
file-moved:
  project: bikeshare
  move: {models/core/repairs.sql: models/base/repairs.sql}
  severity: none
  reason: The name, configuration and relation stay.
  policies: []
line-ends-changed:
  project: bikeshare
  write: {models/base/riders.sql: "SELECT rider_id, plan, updated_at\r\nFROM {{ ref('raw_riders') }}\r\n"}
  severity: none
  reason: CRLF.
  policies: []
