# structure.1 and the build gate.
cases:
  - name: dropped_by_hand
    why: dbt's artifacts say that the table was built, but the database no longer has it.
    base: select customer_id, name from {{ ref('stg_customers') }}
    after_build: drop table dropped_by_hand
    expect: {structure.1: FAIL}
    repair: rule
    edits: []
    want: select customer_id, name from raw_customers

  - name: needs_its_seed
    why: The missing seed is loaded, then the view over it, then the model.
    files:
      seeds/cases/raw_carriers.csv: "carrier_id,carrier\n1,post\n2,courier\n"
      stg_carriers.sql: "{{ config(materialized='view') }} select * from {{ ref('raw_carriers') }}"
    sql: select carrier_id, upper(carrier) as carrier from {{ ref('stg_carriers') }}
    unbuilt: [raw_carriers, stg_carriers, needs_its_seed]
    expect: {structure.1: FAIL}
    others: {stg_carriers: {structure.1: FAIL}}
    repair: rule
    edits: []
    want: values (1, 'POST'), (2, 'COURIER')

  - name: below_frozen_keys
    why: The parent exists and a rebuild would change its keys, so only the child is built.
    committed:
      frozen_keys.sql: |
        select row_number() over () as customer_key, customer_id, random() as draw
        from {{ ref('stg_customers') }}
    sql: select customer_key, draw from {{ ref('frozen_keys') }}
    unbuilt: [below_frozen_keys]
    expect: {structure.1: FAIL}
    others: {frozen_keys: {structure.4: WARN}}
    repair: rule
    edits: []
    frozen: [frozen_keys]
    want: select customer_key, draw from frozen_keys

  - name: ephemeral_has_no_table
    why: An ephemeral model needs none.
    sql: "{{ config(materialized='ephemeral') }} select order_id from {{ ref('stg_orders') }}"
    expect: {structure.1: PASS}

  - name: disabled_model
    why: A disabled model is documented, has a fault and has no table, and none of that matters.
    files:
      switched_off.sql: "{{ config(enabled=false) }} select row_number() over () as id"
      switched_off.yml: "models: [{name: switched_off, columns: [{name: id}]}]"

  - name: under_an_alias
    why: The table is looked for under its alias, in its own schema.
    sql: |
      {{ config(alias='orders_for_finance', schema='finance') }}
      select order_id, amount from {{ ref('stg_orders') }}
    unique: order_id
    expect: {structure.1: PASS, structure.3: PASS}

  - name: python_model
    why: Checks on SQL do not apply to a Python model; checks on its table do.
    only: duckdb
    files:
      in_python.py: |
        def model(dbt, session):
            return dbt.ref("stg_orders").select("order_id", "amount")
      in_python.yml: "models: [{name: in_python, columns: [{name: order_id, data_tests: [unique]}]}]"
    others: {in_python: {structure.1: PASS, structure.4: N/A, trap.not-in-null: N/A}}

  - name: does_not_build
    why: No rule knows which column was meant, and nothing about the model may pass.
    pack: broken
    sql: select order_id, [[day_of_purchase => order_date]] as order_day from {{ ref('stg_orders') }}
    unbuilt: [does_not_build]
    expect: {structure.1: FAIL}
    repair: llm
