# A manifest in YAML, for brevity. test_dbt_shapes.py covers the ones that dbt itself writes.
metadata:
  dbt_schema_version: https://schemas.getdbt.com/dbt/manifest/v12.json
  project_name: shop
  adapter_type: duckdb
shared:
  - &model {resource_type: model, package_name: shop, database: db, schema: main, config: {materialized: table}}
  - &test {resource_type: test, package_name: shop, attached_node: model.shop.orders, depends_on: {nodes: [model.shop.orders]}}
nodes:
  orders:
    <<: *model
    unique_id: model.shop.orders
    name: orders
    fqn: [shop, marts, orders]
    original_file_path: models\marts\orders.sql
    patch_path: shop://models\docs\marts.yml
    relation_name: '"db"."main"."orders"'
    compiled_code: "\nselect id\r\nfrom stg\n"
    tags: [nightly]
    depends_on: {nodes: [model.shop.stg, model.crm.customers, model.shop.stg], macros: [macro.shop.cents]}
    meta: {owner: a}
    config:
      materialized: table
      meta:
        dbt_workflow:
          waive: [{check: structure.3, reason: "a\n sample"}, {trap.*: known}, {check: value.1}]
    columns:
      '"id"': {name: '"id"'}
      ID: {name: ID, data_type: int}
      code: {name: code}
  stg:
    <<: *model
    unique_id: model.shop.stg
    name: stg
    fqn: [shop, staging, stg]
    original_file_path: models/staging/stg.sql
    config: {materialized: ephemeral}
    depends_on: {nodes: [source.shop.raw.orders]}
  customers:
    <<: *model
    unique_id: model.shop.customers
    name: customers
    fqn: [shop, marts, customers]
    original_file_path: models/marts/customers.sql
    relation_name: '"db"."main"."customers"'
    raw_code: select '{{ run_started_at }}' as at
    compiled_code: select '2027-01-02 03:04:05.678+00:00' as at
    depends_on: {nodes: [model.shop.orders, model.shop.dim.v1]}
    columns:
      a: {name: a, constraints: [{type: primary_key}]}
      b: {name: b, constraints: [{type: primary_key}]}
  theirs:
    <<: *model
    unique_id: model.crm.customers
    name: customers
    package_name: crm
    schema: crm
    fqn: [crm, customers]
    original_file_path: models/marts/customers.sql
  dim1: &dim
    <<: *model
    unique_id: model.shop.dim.v1
    name: dim
    alias: dim_v1
    version: 1
    latest_version: "2"
    fqn: [shop, dim, v1]
    original_file_path: models/dim one.sql
    config: {materialized: incremental, unique_key: day}
    constraints: [{type: unique, columns: [day, sku]}]
  dim2:
    <<: *dim
    unique_id: model.shop.dim.v2
    alias: dim_v2
    version: 2
    fqn: [shop, dim, v2]
    original_file_path: models/dim_v2.sql
    relation_name: '"db"."main"."dim_v2"'
    compiled_code: select * from a where day > 1
    constraints: []
  t1: {<<: *test, unique_id: test.shop.t1, test_metadata: {name: unique, kwargs: {column_name: code}}}
  t2: {<<: *test, unique_id: test.shop.t2, test_metadata: {name: unique, kwargs: {column_name: '"id"'}}, config: {error_if: "> 0"}}
  t3: {<<: *test, unique_id: test.shop.t3, test_metadata: {name: not_null, kwargs: {column_name: '"id"'}}}
  t4: {<<: *test, unique_id: test.shop.t4, test_metadata: {name: unique, kwargs: {column_name: ID}}, config: {severity: Warn}}
  t5: {<<: *test, unique_id: test.shop.t5, test_metadata: {name: unique, kwargs: {column_name: '"a" || "b"'}}}
  t6:
    <<: *test
    unique_id: test.shop.t6
    test_metadata: {name: unique_combination_of_columns, kwargs: {combination_of_columns: [a, b]}}
    config: {where: a > 0}
sources:
  raw:
    {unique_id: source.shop.raw.orders, resource_type: source, package_name: shop, source_name: raw,
     name: orders, identifier: Raw_Orders, database: db, schema: raw, fqn: [shop, raw, orders]}
exposures:
  board: {unique_id: exposure.shop.board, resource_type: exposure, package_name: shop, name: board, depends_on: {nodes: [model.shop.orders]}}
disabled:
  old: [{<<: *model, unique_id: model.shop.old, name: old}]
macros:
  a: {unique_id: macro.shop.cents, name: cents, package_name: shop, original_file_path: macros/a.sql, macro_sql: 'a \" }', depends_on: {macros: [macro.dbt.cast]}}
  b: {unique_id: macro.dbt.cast, name: cast, package_name: dbt, original_file_path: b.sql, macro_sql: '\', depends_on: {macros: [macro.shop.cents]}}
  c: {unique_id: macro.crm.cents, name: cents, package_name: crm, original_file_path: c.sql}
  d: {unique_id: macro.shop.rate, name: rate, package_name: shop, original_file_path: d.sql, macro_sql: "{{ var('rate') }}"}
  e: {unique_id: macro.shop.usd, name: usd, package_name: shop, original_file_path: d.sql, depends_on: {macros: [macro.shop.rate]}}
