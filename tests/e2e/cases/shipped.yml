# Wrong numbers of kinds that have reached production, each on the smallest input that shows it.
cases:
  - name: join_omits_part_of_key
    why: Line numbers repeat across orders.
    committed:
      key_lines.sql: select * from (values ('A', 1, 10), ('B', 1, 20)) as t(order_code, line, price)
      key_shipments.sql: select * from (values ('A', 1, 'post'), ('B', 1, 'van')) as t(order_code, line, carrier)
    sql: |
      select l.order_code, l.line, s.carrier
      from {{ ref('key_lines') }} l
      join {{ ref('key_shipments') }} s on s.line = l.line[[ =>  and s.order_code = l.order_code]]
    yml: {constraints: [{type: unique, columns: [order_code, line]}]}
    expect: {structure.3: FAIL}
    repair: suggested
    want: values ('A', 1, 'post'), ('B', 1, 'van')

  - name: sum_after_fan_out
    why: One line of 10 has two payments.
    committed:
      one_line.sql: select 1 as line_id, 10 as price
      two_payments.sql: select * from (values (1, 1, 4), (2, 1, 6)) as t(payment_id, line_id, paid)
    sql: |
      select sum(l.price) as sold
      from {{ ref('one_line') }} l
      join [[{{ ref('two_payments') }} => (select distinct line_id from {{ ref('two_payments') }})]] p on p.line_id = l.line_id
    expect: {trap.inflated-sum: FAIL}
    repair: suggested
    want: values (10)

  - name: where_cancels_full_join
    why: The row that only the right side has is dropped.
    committed:
      only_one.sql: select 1 as id
      only_two.sql: select 2 as id
    sql: |
      select coalesce(a.id, b.id) as id
      from {{ ref('only_one') }} a full join {{ ref('only_two') }} b on a.id = b.id
      where [[a.id => coalesce(a.id, b.id)]] < 9
    expect: {trap.left-join-cancelled: WARN}
    want: values (1), (2)

  - name: unequal_drops_null
    why: A visit with no agent is not a bot.
    committed:
      visits.sql: select * from (values (1, 'x'), (2, null)) as t(visit_id, agent)
    sql: select visit_id from {{ ref('visits') }} where agent [[!= => is distinct from]] 'bot'
    expect: {trap.null-dropped: WARN}
    want: values (1), (2)

  - name: late_arrival
    why: Day 2 arrived after day 3 was loaded, so the filter will never take it.
    committed:
      arrivals.sql: select 3 as day
    sql: |
      {{ config(materialized='incremental') }}
      select day from {{ ref('arrivals') }}
      {% if is_incremental() %} where day > (select max(day) from {{ this }}) {% endif %}
    after_build: insert into arrivals values (2)
    expect: {trap.incremental-drift: WARN}
