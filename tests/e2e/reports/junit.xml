<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="dbt-workflow" tests="12" failures="1" errors="1">
  <testsuite name="clean" tests="1" failures="0" errors="0" skipped="0">
    <testcase classname="clean.only" name="structure.1"/>
    <system-out>Judgement: small, 2 calls, 4,200 tokens in and 310 out
</system-out>
  </testsuite>
  <testsuite name="locked" tests="1" failures="0" errors="1" skipped="0">
    <testcase classname="locked" name="run">
      <error message="the database is locked by process 4711">Close it and run again.</error>
    </testcase>
  </testsuite>
  <testsuite name="shop" tests="10" failures="1" errors="0" skipped="2" time="3.140">
    <testcase classname="shop.order_totals" name="structure.3">
      <failure message="the join to raw_regions multiplies rows">FAIL: the join to raw_regions multiplies rows
models/order_totals.sql:12
12 |  /* é */ left join {{ ref(&#39;raw_regions&#39;) }} using (region)
   |          ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
rows before the join: 1,200
rows after:           1,350
ratio:                1.125
Sample:
  region  name  copies
  1       東京  2
  20      NULL  3
Goes wrong at step 2: left join raw_regions using (region)
  1,350 rows (from 1,200: 100 multiplied)
  id  region
  7   1       ← ×2
  7   1       ← ×2
  8   2
Reproduce:
  select count(*)
  from stg_orders left join raw_regions using (region)
CHANGE: {{ ref(&#39;raw_regions&#39;) }} → (select distinct * from {{ ref(&#39;raw_regions&#39;) }}) in models/order_totals.sql line 12
Hint: Deduplicate the lookup.
</failure>
    </testcase>
    <testcase classname="shop.order_totals" name="structure.1"/>
    <testcase classname="shop.order_totals" name="trap.not-in-null"/>
    <testcase classname="shop.pivoted" name="structure.3">
      <skipped message="the parser refuses a dynamic PIVOT">SKIP: the parser refuses a dynamic PIVOT
Hint: List its values.
</skipped>
    </testcase>
    <testcase classname="shop.big_orders" name="structure.3">
      <system-out>WARN: the model is empty (found by the LLM)
rows: 0
Reproduce:
  select 1
</system-out>
    </testcase>
    <testcase classname="shop.big_orders" name="structure.1"/>
    <testcase classname="shop.stg_orders" name="structure.1"/>
    <testcase classname="shop.stg_orders" name="structure.3"/>
    <testcase classname="shop.order_counts" name="value.2"/>
    <testcase classname="shop" name="judgement">
      <skipped message="the LLM&#39;s judgement is degraded: HTTP 529 after 3 attempts"></skipped>
    </testcase>
    <system-out>Warning: the LLM&#39;s judgement is degraded: HTTP 529 after 3 attempts
Note: ran without a sandbox
Waived: stg_orders value.1: dates before 1990 are real
Built: order_counts, pivoted
Repaired: order_counts value.2: count every row
--- a/models/order_counts.sql
+++ b/models/order_counts.sql
@@ -1,2 +1,2 @@
-select count(distinct id) as total_orders
+select count(*) as total_orders
 from {{ ref(&#39;stg_orders&#39;) }}
Taken back: order_totals structure.3: the FAIL remained
</system-out>
  </testsuite>
</testsuites>
