column-renamed:
  project: bookshop
  edit: [[models/staging/stg_orders.sql, "        channel,", "        channel as sales_channel,"]]
  severity: high
  reason: channel_mix selects channel, which no longer exists. fct_orders imports * but never uses it.
  policies: [column-deprecation]
  impacted: [channel_mix]
  builds: false
column-dropped:
  project: bookshop
  edit: [[models/staging/stg_customers.sql, "        country,\n", ""]]
  severity: high
  reason: dim_customers selects country, and the CRM reads dim_customers.
  policies: [column-deprecation, exposure-notice]
  impacted: [dim_customers, crm_sync]
  builds: false
join-column-dropped:
  project: bookshop
  edit: [[models/staging/stg_order_lines.sql, "    book_id,\n", ""]]
  severity: high
  reason: genre_sales uses book_id only in its join, which no longer binds.
  policies: [column-deprecation]
  impacted: [genre_sales]
  builds: false
filter-column-renamed-through-star:
  project: bikeshare
  edit: [[seeds/raw_stations.csv, "station_name,district", "station_name,area"]]
  severity: high
  reason: stations passes the column on with *, and a subquery of repair_costs filters on it.
  policies: [column-deprecation]
  impacted: [stations, repair_costs]
  builds: false
exposed-column-dropped:
  project: bikeshare
  edit: [[models/reports/station_usage.sql, "s.station_name, ", ""]]
  severity: high
  reason: dbt still builds, but the dashboard on this table loses a column.
  policies: [column-deprecation, exposure-notice]
  impacted: [station_map]
model-deleted:
  project: bookshop
  delete: [models/staging/stg_books.sql]
  severity: high
  reason: genre_sales still refs it, so the project does not parse.
  policies: [model-deprecation]
  impacted: [genre_sales]
  builds: false
model-renamed:
  project: bikeshare
  move: {models/core/repairs.sql: models/core/all_repairs.sql}
  severity: high
  reason: repair_costs still refs the old name.
  policies: [model-deprecation]
  impacted: [repair_costs]
  builds: false
model-disabled:
  project: bikeshare
  edit: [[models/base/bike_repairs.sql, "SELECT repair_id", "{{ config(enabled=false) }}\nSELECT repair_id"]]
  severity: high
  reason: repairs refs a disabled model, so the project does not parse.
  policies: [model-deprecation]
  impacted: [repairs, repair_costs]
  builds: false
contract-column-dropped:
  project: bookshop
  edit:
    - [models/marts/fct_orders.sql, "        orders.customer_id,\n", ""]
    - [models/marts/marts.yml, "      - name: customer_id\n        data_type: integer\n", ""]
  severity: high
  reason: The contract promised customer_id, and dim_customers groups by it.
  policies: [contract-versioning, column-deprecation, exposure-notice]
  impacted: [dim_customers, crm_sync]
  builds: false
contract-narrowed:
  project: bookshop
  edit:
    - [models/marts/fct_orders.sql, "decimal(12, 2)", "decimal(12, 0)"]
    - [models/marts/marts.yml, "decimal(12, 2)", "decimal(12, 0)"]
  severity: high
  reason: A contracted amount loses its cents, and so does revenue.
  policies: [contract-versioning, type-change, exposure-notice]
  impacted: [daily_revenue, revenue_dashboard]
contract-not-kept:
  project: bookshop
  edit: [[models/marts/fct_orders.sql, "        orders.status,\n", "        orders.status,\n        orders.channel,\n"]]
  severity: high
  reason: The SQL gains a column that the enforced contract lacks, so dbt refuses to build it.
  policies: [contract-versioning, exposure-notice]
  builds: false
distinct-dropped:
  project: bookshop
  edit: [[models/staging/stg_books.sql, "select distinct", "select"]]
  severity: medium
  reason: Reloaded books repeat, and genre_sales counts their copies twice. No exposure is reached.
  policies: [grain-change]
  impacted: [genre_sales]
  builds: false
dedupe-dropped:
  project: bikeshare
  edit: [[models/base/rides.sql, "QUALIFY ROW_NUMBER() OVER (PARTITION BY ride_id ORDER BY loaded_at DESC) = 1\n", ""]]
  severity: high
  reason: Reloaded rides repeat in everything downstream, the station map included.
  policies: [grain-change, exposure-notice]
  impacted: [trips, ride_log, station_usage, plan_minutes, station_map]
  builds: false
left-join-made-inner:
  project: bookshop
  edit: [[models/marts/dim_customers.sql, "left join history", "inner join history"]]
  severity: high
  reason: Customers without orders vanish from the CRM.
  policies: [grain-change, exposure-notice]
  impacted: [crm_sync]
join-key-changed:
  project: bikeshare
  edit: [[models/reports/plan_minutes.sql, "p.rider_id = t.rider_id", "p.rider_id = t.station_id"]]
  severity: medium
  reason: Trips meet other riders. Nothing reads this model.
  policies: [grain-change]
  impacted: []
join-fans-out:
  project: bookshop
  edit:
    - [models/marts/channel_mix.sql, "from orders\n", "from orders\nleft join {{ ref('stg_order_lines') }} as lines on lines.order_id = orders.order_id\n"]
  severity: medium
  reason: An order has many lines, so count(*) now counts lines.
  policies: [grain-change]
  impacted: []
group-key-added:
  project: bookshop
  edit:
    - [models/intermediate/int_order_totals.sql, "    order_id,\n", "    order_id,\n    book_id,\n"]
    - [models/intermediate/int_order_totals.sql, "group by 1", "group by 1, 2"]
  severity: high
  reason: It looks like an added column, but the grain becomes order and book, and fct_orders fans out.
  policies: [grain-change, exposure-notice]
  impacted: [fct_orders, dim_customers, daily_revenue, crm_sync, revenue_dashboard]
  builds: false
filter-changed:
  project: bookshop
  edit: [[models/marts/daily_revenue.sql, "status != 'cancelled'", "status = 'delivered'"]]
  severity: high
  reason: Shipped orders leave the revenue on the dashboard.
  policies: [metric-change, exposure-notice]
  impacted: [revenue_dashboard]
filter-dropped:
  project: bookshop
  edit: [[models/staging/stg_orders.sql, "    where not is_test\n", ""]]
  severity: high
  reason: Test orders enter every mart of orders.
  policies: [metric-change, exposure-notice]
  impacted: [fct_orders, channel_mix, dim_customers, daily_revenue, crm_sync, revenue_dashboard]
subquery-filter-changed:
  project: bikeshare
  edit: [[models/reports/repair_costs.sql, "'north'", "'centre'"]]
  severity: medium
  reason: Other stations are reported. Nothing reads this model.
  policies: [metric-change]
  impacted: []
union-branch-dropped:
  project: bikeshare
  edit: [[models/core/repairs.sql, "UNION ALL\nSELECT * FROM {{ ref('bike_repairs') }}\n", ""]]
  severity: medium
  reason: Bike repairs leave the costs.
  policies: [metric-change, grain-change]
  impacted: [repair_costs]
incremental-filter-changed:
  project: bikeshare
  edit: [[models/core/trips.sql, "r.loaded_at > (SELECT MAX(loaded_at)", "r.started_at > (SELECT MAX(started_at)"]]
  severity: high
  reason: Late and corrected rides are never loaded, and the station map misses them.
  policies: [incremental-refresh, exposure-notice]
  impacted: [station_usage, plan_minutes, station_map]
incremental-filter-dropped:
  project: bikeshare
  edit:
    - [models/core/ride_log.sql, "{% if is_incremental() %}\nWHERE loaded_at > (SELECT MAX(loaded_at) FROM {{ this }})\n{% endif %}\n", ""]
  severity: high
  reason: With no unique key, each run appends every ride again.
  policies: [incremental-refresh]
  impacted: []
incremental-key-changed:
  project: bikeshare
  edit: [[models/core/trips.sql, "unique_key='ride_id'", "unique_key='rider_id'"]]
  severity: high
  reason: Each run deletes a rider's earlier trips.
  policies: [incremental-refresh, grain-change, exposure-notice]
  impacted: [station_usage, plan_minutes, station_map]
source-column-dropped:
  project: bookshop
  edit: [[models/staging/sources.yml, "          - name: channel\n", ""]]
  severity: high
  reason: The source no longer declares channel, which stg_orders selects and channel_mix groups by.
  policies: [source-schema, column-deprecation]
  impacted: [stg_orders, channel_mix]
macro-meaning-changed:
  project: bookshop
  edit: [[macros/money.sql, "/ 100.0, 2)", "/ 100.0, 0)"]]
  severity: high
  reason: Prices lose their cents, and so does revenue. genre_sales and dim_customers use no price.
  policies: [shared-macro, metric-change, exposure-notice]
  impacted: [int_order_totals, fct_orders, daily_revenue, revenue_dashboard]
variable-changed:
  project: bookshop
  edit: [[dbt_project.yml, "loyal_after_orders: 2", "loyal_after_orders: 5"]]
  severity: high
  reason: No model file changes, but is_loyal means something else in the CRM.
  policies: [metric-change, exposure-notice]
  impacted: [crm_sync]
