# A result object with one of everything, written for the snapshots beside it.
schema_version: 1
command: step8
projects:
  - dir: clean
    outcome: pass
    rounds: 1
    judgement: {state: "on", model: small, calls: 2, input_tokens: 4200, output_tokens: 310}
    results:
      - {model: only, check: structure.1, status: PASS, findings: []}
    fixes: []
  - dir: locked
    outcome: error
    error: {message: the database is locked by process 4711, hint: Close it and run again.}
  - dir: shop
    root: transform/my shop
    outcome: fail
    rounds: 2
    seconds: 3.14
    stopped: no repair is available
    notes: [ran without a sandbox]
    judgement: {state: degraded, reason: HTTP 529 after 3 attempts}
    checks:
      structure.1: {title: existence, purpose: Every model has its table or view.}
      structure.3: {title: rows and grain, purpose: No join multiplies or loses rows.}
      value.2: {title: aggregates, purpose: Each count agrees with its upstream.}
    models:
      - {name: stg_orders, file: models/stg_orders.sql, change: untouched, parents: [raw_orders], rows: 1200}
      - {name: order_totals, file: models/order_totals.sql, change: created, in_scope: true, parents: [stg_orders, raw_regions], rows: 1350, description: One row for each order.}
      - {name: order_counts, file: models/order_counts.sql, change: modified, in_scope: true, parents: [stg_orders], rows: 4}
      - {name: pivoted, file: models/pivoted.sql, change: untouched, parents: [order_counts]}
      - {name: big_orders, file: models/big_orders.sql, change: untouched, parents: [order_totals], rows: 0}
    results:
      - {model: stg_orders, check: structure.1, status: PASS, findings: []}
      - model: stg_orders
        check: structure.3
        status: PASS
        findings: [{status: INFO, message: column currency has one value}]
      - {model: order_totals, check: structure.1, status: PASS, findings: []}
      - model: order_totals
        check: structure.3
        status: FAIL
        findings:
          - status: FAIL
            kind: fan-out
            message: the join to raw_regions multiplies rows
            hint: Deduplicate the lookup.
            numbers: {rows before the join: 1200, rows after: 1350, ratio: 1.125}
            sql: "select count(*)\nfrom stg_orders left join raw_regions using (region)"
            sample: {columns: [region, name, copies], rows: [["1", 東京, "2"], ["20", null, "3"]]}
            location: {file: models/order_totals.sql, line: 12, column: 11, length: 34, text: "\t/* é */ left join {{ ref('raw_regions') }} using (region)\r"}
            change: {file: models/order_totals.sql, line: 12, old: "{{ ref('raw_regions') }}", new: "(select distinct *\n from {{ ref('raw_regions') }})"}
            trace:
              - {step: 1, clause: from, sql: from stg_orders, rows: 1200}
              - step: 2
                clause: join
                sql: left join raw_regions using (region)
                rows_before: 1200
                rows: 1350
                multiplied: 100
                culprit: true
                sample: {columns: [id, region], rows: [["7", "1"], ["7", "1"], ["8", "2"]], marks: [×2, ×2, null]}
      - {model: order_totals, check: value.3, status: N/A, findings: []}
      - {model: order_totals, check: trap.not-in-null, status: PASS, findings: []}
      - {model: order_counts, check: value.2, status: PASS, findings: []}
      - model: pivoted
        check: structure.3
        status: SKIP
        findings: [{status: SKIP, message: the parser refuses a dynamic PIVOT, hint: List its values.}]
      - {model: big_orders, check: structure.1, status: PASS, findings: []}
      - model: big_orders
        check: structure.3
        status: WARN
        findings: [{status: WARN, by: llm, message: the model is empty, numbers: {rows: 0}, sql: select 1}]
    waivers: [{model: stg_orders, check: value.1, reason: dates before 1990 are real}]
    fixes:
      - model: order_counts
        check: value.2
        by: rule
        file: models/order_counts.sql
        line: 1
        old: count(distinct id)
        new: count(*)
        summary: count every row
        diff: |
          --- a/models/order_counts.sql
          +++ b/models/order_counts.sql
          @@ -1,2 +1,2 @@
          -select count(distinct id) as total_orders
          +select count(*) as total_orders
           from {{ ref('stg_orders') }}
        finding: {status: FAIL, message: total_orders misses rows, numbers: {model: 1100, COUNT(*): 1200}}
        rows_before: 4
        rows_after: 4
        impacted: [pivoted]
    taken_back:
      - {model: order_totals, check: structure.3, by: llm, file: models/order_totals.sql, line: 12, old: left join, new: join, reason: the FAIL remained}
    built: [order_counts, pivoted]
    spec_diff: |
      --- a/technical_spec.md
      +++ b/technical_spec.md
      @@ -9 +9 @@
      -  - total_orders = count(distinct id)
      +  - total_orders = count(*)
