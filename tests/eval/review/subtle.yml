pii-from-source:
  project: bookshop
  edit: [[models/staging/stg_customers.sql, "        signed_up_on\n", "        signed_up_on,\n        phone\n"]]
  severity: medium
  reason: A phone number enters the warehouse's models with no PII mark.
  policies: [pii-tagging]
pii-renamed-on-the-way:
  project: bookshop
  edit: [[models/marts/dim_customers.sql, "    customers.country,\n", "    customers.country,\n    lower(customers.email) as contact,\n"]]
  severity: medium
  reason: A marked column reaches a mart under a harmless name, without its mark.
  policies: [pii-tagging, exposure-notice]
pii-birth-date:
  project: bikeshare
  edit: [[models/base/riders.sql, "plan, updated_at", "plan, updated_at, date_of_birth"]]
  severity: medium
  reason: A birth date with no PII mark.
  policies: [pii-tagging]
pii-marked:
  project: bookshop
  edit:
    - [models/staging/stg_customers.sql, "        signed_up_on\n", "        signed_up_on,\n        phone\n"]
    - [models/staging/staging.yml, "      - name: email\n", "      - name: phone\n        config:\n          tags: [pii]\n      - name: email\n"]
  severity: none
  reason: The new column is marked.
  policies: []
incremental-expression-changed:
  project: bikeshare
  edit: [[models/core/trips.sql, "r.seconds / 60.0", "CEIL(r.seconds / 60.0)"]]
  severity: medium
  reason: Stored rows keep the old minutes until a full refresh. The station map reads no minutes.
  policies: [incremental-refresh, metric-change]
  impacted: [plan_minutes]
incremental-column-added:
  project: bikeshare
  edit: [[models/core/trips.sql, "AS minutes, r.loaded_at", "AS minutes, r.loaded_at, r.bike_kind"]]
  severity: medium
  reason: on_schema_change defaults to ignore, so the column never appears without a full refresh.
  policies: [incremental-refresh]
  impacted: []
snapshot-strategy-changed:
  project: bikeshare
  edit: [[snapshots/rider_plans.sql, "unique_key='rider_id'", "unique_key='plan'"]]
  severity: high
  reason: New rows are matched to history by another key, and history cannot be rebuilt.
  policies: [snapshot-history, grain-change]
  impacted: []
key-test-removed:
  project: bookshop
  edit: [[models/staging/staging.yml, "      - name: order_id\n        data_tests: [unique, not_null]", "      - name: order_id\n        data_tests: [not_null]"]]
  severity: medium
  reason: Nothing guards the key that fct_orders relies on. No data changes.
  policies: [key-tests]
key-test-made-warning:
  project: bikeshare
  edit: [[models/schema.yml, "      - name: rider_id\n        data_tests: [unique]", "      - name: rider_id\n        data_tests:\n          - unique:\n              config: {severity: warn}"]]
  severity: medium
  reason: Duplicate riders no longer stop the build.
  policies: [key-tests]
other-test-removed:
  project: bookshop
  delete: [tests/no_negative_amounts.sql]
  severity: low
  reason: Less coverage, but no key is unguarded.
  policies: []
access-narrowed:
  project: bookshop
  edit: [[models/marts/marts.yml, "access: public", "access: protected"]]
  severity: medium
  reason: Refs from other projects stop resolving, and this manifest cannot show them.
  policies: [access-levels]
access-widened:
  project: bookshop
  edit: [[models/marts/marts.yml, "      meta: {owner: crm}", "      meta: {owner: crm}\n      access: public"]]
  severity: low
  reason: Nothing breaks, but the model becomes a promise to others.
  policies: [access-levels]
table-made-view:
  project: bikeshare
  edit: [[models/reports/station_usage.sql, "materialized='table'", "materialized='view'"]]
  severity: low
  reason: The same rows under the same name, at another cost.
  policies: [materialization]
exposed-table-made-ephemeral:
  project: bikeshare
  edit: [[models/reports/station_usage.sql, "materialized='table'", "materialized='ephemeral'"]]
  severity: high
  reason: dbt stops building the table that the dashboard reads.
  policies: [materialization, exposure-notice]
  impacted: [station_map]
incremental-made-table:
  project: bikeshare
  edit: [[models/core/ride_log.sql, "materialized='incremental'", "materialized='table'"]]
  severity: medium
  reason: The next run replaces the log, and rows that the upstream no longer holds are lost.
  policies: [materialization, incremental-refresh]
schema-changed:
  project: bookshop
  edit: [[models/marts/genre_sales.sql, "select\n", "{{ config(schema='merchandising') }}\nselect\n"]]
  severity: medium
  reason: Queries from outside dbt keep reading the old table, which goes stale.
  policies: [relation-location]
  impacted: []
alias-changed-under-exposure:
  project: bookshop
  edit: [[models/marts/dim_customers.sql, "with customers as (", "{{ config(alias='customers_360') }}\nwith customers as ("]]
  severity: high
  reason: The CRM reads the table by its name.
  policies: [relation-location, exposure-notice]
  impacted: [crm_sync]
alias-changed-upstream:
  project: bookshop
  edit: [[models/staging/stg_orders.sql, "with source as (", "{{ config(alias='staged_orders') }}\nwith source as ("]]
  severity: medium
  reason: The children's compiled SQL changes, but refs follow. Only readers outside dbt are hurt.
  policies: [relation-location]
  impacted: []
type-widened:
  project: bookshop
  edit: [[models/staging/stg_order_lines.sql, "quantity as integer", "quantity as bigint"]]
  severity: low
  reason: Every value is kept.
  policies: [type-change]
contract-widened:
  project: bookshop
  edit:
    - [models/marts/fct_orders.sql, "decimal(12, 2)", "decimal(18, 2)"]
    - [models/marts/marts.yml, "decimal(12, 2)", "decimal(18, 2)"]
  severity: low
  reason: Every value is kept, and dbt does not count a change of size as breaking.
  policies: [type-change, contract-versioning]
contract-lifted:
  project: bookshop
  edit: [[models/marts/marts.yml, "enforced: true", "enforced: false"]]
  severity: medium
  reason: The columns stay, but nothing holds them any more.
  policies: [contract-versioning]
columns-reordered:
  project: bookshop
  edit: [[models/staging/stg_books.sql, "    title,\n    genre,\n", "    genre,\n    title,\n"]]
  severity: low
  reason: Its reader names its columns.
  policies: [column-order]
  impacted: []
columns-reordered-under-union:
  project: bikeshare
  edit: [[models/base/bike_repairs.sql, "repair_id, station_id", "station_id, repair_id"]]
  severity: medium
  reason: repairs unions * by position, so ids and stations swap without an error.
  policies: [column-order]
  impacted: [repairs, repair_costs]
column-added-under-union:
  project: bikeshare
  edit: [[models/base/dock_repairs.sql, "opened_on, cost", "opened_on, cost, kind"]]
  severity: high
  reason: The branches of the union in repairs no longer have the same width.
  policies: [column-order]
  impacted: [repairs, repair_costs]
  builds: false
unread-column-dropped:
  project: bookshop
  edit: [[models/staging/stg_orders.sql, "        channel,\n        coupon\n", "        channel\n"]]
  severity: low
  reason: Both children import *, and neither uses coupon.
  policies: [column-deprecation]
  impacted: []
column-renamed-with-its-reader:
  project: bookshop
  edit:
    - [models/staging/stg_books.sql, "    genre,", "    genre as shelf,"]
    - [models/marts/genre_sales.sql, "b.genre,", "b.shelf as genre,"]
  severity: low
  reason: The one reader follows in the same change, and its output stays.
  policies: [column-deprecation]
  impacted: []
owner-changed:
  project: bookshop
  edit: [[models/marts/exposures.yml, "owner: {name: finance}", "owner: {name: growth}"]]
  severity: low
  reason: Notices go to another team.
  policies: [ownership]
