# The row that a dedupe keeps, the ends of ranges, and patterns.
defaults:
  pack: rows
  common:
    calls.sql: |
      select n as call_id, date '2025-03-10' + n as called_on, case when n > 4 then 100 + n % 9 end as line,
          case n % 4 when 0 then 'bill_paid' when 1 then 'billing' when 2 then 'paid' else 'unpaid' end as topic
      from (select cast(i as integer) as n from generate_series(1, 24) as t(i)) as numbers
    tariffs.sql: |
      select * from (values (date '2025-03-01', date '2025-03-14', date '2025-03-15', 5),
        (date '2025-03-15', date '2025-03-24', date '2025-03-25', 6),
        (date '2025-03-25', date '2025-04-30', date '2025-05-01', 7)) as t(first_day, last_day, next_day, cents)
    ticket_versions.sql: |
      select call_id as ticket_id, line as queue_id, 'ann' as agent, 10 + call_id as minutes, false as is_gone,
          called_on as updated_on, called_on as due_on
      from {{ ref('calls') }} where call_id > 4
      union all
      select call_id, line, 'bo', 12 + call_id, call_id > 22, called_on + 3, called_on - 1
      from {{ ref('calls') }} where call_id > 20

cases:
  - name: dedupe_also_by_an_attribute
    why: Four tickets changed hands, and stay once for each agent.
    sql: |
      with ranked as (
          select *, row_number() over (partition by ticket_id[[, agent => ]] order by updated_on desc) as nth
          from {{ ref('ticket_versions') }}
      )
      select agent, sum(minutes) as minutes from ranked where nth < 2 group by 1
    expect: {trap.near-key: WARN}
    repair: suggested

  - name: dedupe_by_the_parent
    why: It is the tickets that come twice, and a queue has several.
    sql: |
      with ranked as (
          select *, row_number() over (partition by [[queue_id => ticket_id]] order by updated_on desc) as nth
          from {{ ref('ticket_versions') }}
      )
      select ticket_id, agent from ranked where nth = 1
    expect: {trap.near-key: WARN}
    repair: suggested

  - name: latest_ticket_of_each_queue
    why: Its name says that it picks one.
    sql: |
      with ranked as (
          select *, row_number() over (partition by queue_id order by updated_on desc, ticket_id) as nth
          from {{ ref('ticket_versions') }}
      )
      select ticket_id, agent from ranked where nth = 1
    expect: {trap.near-key: PASS}

  - name: dedupe_by_another_time
    why: The later versions are due earlier.
    sql: |
      with ranked as (
          select *, row_number() over (partition by ticket_id order by [[due_on => updated_on]] desc) as nth
          from {{ ref('ticket_versions') }}
      )
      select ticket_id, agent from ranked where nth = 1
    expect: {trap.near-key: WARN}
    repair: suggested

  - name: dedupe_keeps_the_undated
    why: A version with no date comes first.
    files:
      undated_versions.sql: |
        select ticket_id, agent, case when ticket_id < 23 or agent = 'bo' then updated_on end as updated_on
        from {{ ref('ticket_versions') }}
    sql: |
      with ranked as (
          select *, row_number() over (partition by ticket_id order by [[updated_on desc nulls first => updated_on desc nulls last]]) as nth
          from {{ ref('undated_versions') }}
      )
      select ticket_id, agent from ranked where nth = 1
    expect: {trap.near-key: WARN}
    repair: suggested

  - name: versions_as_of_a_day
    why: A bound of time before the dedupe asks for the state on that day.
    sql: |
      with ranked as (
          select *, row_number() over (partition by ticket_id order by updated_on desc) as nth
          from {{ ref('ticket_versions') }} where updated_on <= '2025-04-04'
      )
      select ticket_id, agent from ranked where nth = 1
    expect: {trap.near-key: PASS}

  - name: versions_are_added_up
    why: Four tickets count in both of their versions.
    sql: |
      select queue_id, sum(minutes) as minutes
      from [[{{ ref('ticket_versions') }} => (select * from (select *, row_number() over (partition by ticket_id order by updated_on desc) as nth from {{ ref('ticket_versions') }}) as ranked where nth = 1) as kept]]
      group by 1
    expect: {trap.near-key: WARN}
    says: [in a second version]
    repair: suggested

  - name: ranges_share_their_ends
    why: The first day of a tariff is in the one before it too.
    sql: |
      select sum(t.cents) as cents from {{ ref('calls') }} c
      join {{ ref('tariffs') }} t on c.called_on >= t.first_day and c.called_on [[<= => <]] t.next_day
    expect: {trap.near-lookup: WARN}
    repair: suggested

  - name: ranges_lack_both_ends
    why: The first day of a tariff is in none.
    sql: |
      select c.call_id, t.cents from {{ ref('calls') }} c
      left join {{ ref('tariffs') }} t on c.called_on [[> => >=]] t.first_day and c.called_on < t.next_day
    expect: {trap.missed-match: WARN}
    repair: suggested

  - name: month_lacks_its_last_day
    why: The 31st is a day of March.
    sql: select call_id from {{ ref('calls') }} where called_on [[< => <=]] '2025-03-31'
    expect: {trap.boundary: WARN}
    repair: suggested

  - name: months_up_to_a_month
    why: The column holds firsts of months, so the bound names April whole.
    sql: |
      with monthly as (select distinct cast(date_trunc('month', called_on) as date) as month from {{ ref('calls') }})
      select month from monthly where month between '2025-03-01' and '2025-04-01'
    expect: {trap.boundary: PASS}

  - name: like_with_a_star
    why: LIKE has no star.
    sql: select call_id, topic like [['bill*' => 'bill%']] as is_billing from {{ ref('calls') }}
    expect: {trap.idle-step: WARN}
    repair: suggested

  - name: like_takes_in_the_opposite
    why: Unpaid is not paid.
    sql: select call_id from {{ ref('calls') }} where topic like [['%paid%' => 'paid%']]
    expect: {trap.idle-step: WARN}
    repair: suggested

  - name: like_with_a_bare_underscore
    why: The underscore matches the i of billing.
    sql: select call_id from {{ ref('calls') }} where topic like 'bill[[_%' => !_%' escape '!']]
    expect: {trap.idle-step: WARN}
    repair: suggested

  - name: window_lacks_the_tenant
    why: Both tenants have the same ticket ids, as the other window knows.
    files:
      tenant_tickets.sql: |
        select case when agent = 'bo' then 'b' else 'a' end as tenant, ticket_id, minutes from {{ ref('ticket_versions') }}
    sql: |
      select tenant, ticket_id, count(*) over (partition by tenant, ticket_id) as copies,
          max(minutes) over (partition by ticket_id[[ => , tenant]]) as top_minutes
      from {{ ref('tenant_tickets') }}
    expect: {trap.window: WARN}
    repair: suggested

  - name: padded_count_is_tested_for_zero
    why: A call with no ticket has no count.
    sql: |
      with counted as (select ticket_id, count(*) as n from {{ ref('ticket_versions') }} group by 1)
      select c.call_id, case when [[k.n => coalesce(k.n, 0)]] = 0 then 'new' else 'known' end as kind
      from {{ ref('calls') }} c left join counted k on k.ticket_id = c.call_id
    expect: {trap.lost-values: WARN}
    repair: suggested

  - name: dedupe_by_a_hash_of_the_contents
    why: An edited ticket has another hash, so both versions stay.
    sql: |
      with hashed as (
          select md5(concat_ws('-', id, agent, minutes)) as row_hash, *
          from (select agent, minutes, updated_on, ticket_id as id from {{ ref('ticket_versions') }}) as raw
      ),
      ranked as (
          select *, row_number() over (partition by [[row_hash => id]] order by updated_on desc) as nth from hashed
      )
      select agent, sum(minutes) as minutes from ranked where nth = 1 group by 1
    expect: {trap.near-key: WARN}
    repair: suggested
    says: ['agent, minutes']

  - name: history_keeps_each_version
    why: Each different version is meant to stay, until the next one.
    sql: |
      with ranked as (
          select *, row_number() over (partition by id, agent order by updated_on) as nth
          from (select agent, updated_on, ticket_id as id from {{ ref('ticket_versions') }}) as raw
      )
      select agent, id, updated_on as valid_from,
          lead(updated_on) over (partition by id order by updated_on) as valid_to
      from ranked where nth = 1
    expect: {trap.near-key: PASS}

  - name: dedupe_also_by_a_label
    why: Four tickets were renamed, and their day comes once for each name.
    sql: |
      with days as (
          select date '2025-03-01' as counted_on, ticket_id, agent as ticket_name, minutes, updated_on
          from {{ ref('ticket_versions') }}
      ),
      ranked as (
          select *, row_number() over (partition by counted_on, ticket_id[[, ticket_name => ]] order by updated_on desc) as nth
          from days
      )
      select counted_on, sum(minutes) as minutes from ranked where nth = 1 group by 1
    expect: {trap.near-key: WARN}
    repair: suggested

  - name: dedupe_by_the_contents
    why: Different tickets of one queue and agent are taken for one.
    unique: ticket_id
    sql: |
      with ranked as (
          select *, row_number() over (partition by [[queue_id, is_gone => ticket_id]] order by updated_on desc, ticket_id) as nth
          from {{ ref('ticket_versions') }} where updated_on <> due_on + 4 or ticket_id > 22
      )
      select ticket_id, agent from ranked where nth = 1 and ticket_id < 23
    expect: {trap.near-key: WARN}
    repair: suggested

  - name: filter_on_an_empty_column
    why: No call has an end, so no ticket gets its topic.
    committed:
      ended_calls.sql: select *, cast(null as date) as ended_on from {{ ref('calls') }}
    sql: |
      with ended as (select call_id, topic from {{ ref('ended_calls') }} where [[ended_on => called_on]] is not null)
      select t.ticket_id, t.agent, coalesce(ended.topic, 'none') as topic
      from {{ ref('ticket_versions') }} t left join ended on ended.call_id = t.ticket_id
      where t.agent = 'ann'
    expect: {trap.idle-step: WARN}

  - name: join_key_is_always_null
    why: The key is cast from the wrong column.
    only: duckdb
    sql: |
      select c.call_id, t.minutes from {{ ref('calls') }} c
      left join (select * from {{ ref('ticket_versions') }} where agent = 'ann') t
          on t.ticket_id = try_cast(c.[[topic => call_id]] as integer)
    expect: {structure.3: WARN}
    says: [matches no row]

  - name: rows_of_a_list_counted
    why: A queue's line is listed once for each of its tickets.
    committed:
      queues.sql: select distinct line as queue_id, line % 2 as floor from {{ ref('calls') }} where line is not null
    sql: |
      with busy as (
          select q.floor, q.queue_id from {{ ref('queues') }} q
          join {{ ref('ticket_versions') }} t on t.queue_id = q.queue_id
      )
      select floor, count([[* => distinct queue_id]]) as n from busy group by 1
    expect: {trap.inflated-sum: WARN}
    repair: suggested

  - name: rows_of_a_list_counted_by_its_id
    why: The id is a key of the groups, so it is the tickets that are counted.
    sql: |
      with busy as (
          select c.call_id, c.topic from {{ ref('calls') }} c
          join {{ ref('ticket_versions') }} t on t.ticket_id = c.call_id
      )
      select call_id, topic, count(*) as n from busy group by 1, 2
    expect: {trap.inflated-sum: PASS}

  - name: third_side_left_out_of_the_key
    why: The late calls are in the third table alone.
    sql: |
      with early as (select call_id, 1 as is_early from {{ ref('calls') }} where call_id < 10),
      middle as (select call_id, 1 as is_middle from {{ ref('calls') }} where call_id between 8 and 18),
      late as (select call_id, 1 as is_late from {{ ref('calls') }} where call_id > 15)
      select coalesce(early.call_id, middle.call_id[[ => , late.call_id]]) as call_id, is_early, is_middle, is_late
      from early
      full join middle on middle.call_id = early.call_id
      full join late on late.call_id = middle.call_id
    expect: {trap.missed-match: WARN}
    repair: suggested

  - name: using_key_from_the_padded_side
    why: The first four calls have no ticket.
    sql: |
      with tickets as (select ticket_id as call_id, minutes from {{ ref('ticket_versions') }} where agent = 'ann')
      select [[tickets => c]].call_id, c.topic, tickets.minutes from {{ ref('calls') }} c left join tickets using (call_id)
    expect: {trap.missed-match: WARN}
    repair: suggested

  - name: list_made_after_a_repeating_join
    why: Four calls are listed twice.
    sql: |
      select c.topic, string_agg(cast(c.call_id as varchar) || t.agent, ',' order by c.call_id, t.agent) as calls
      from (select topic, call_id, 5 + call_id % 20 as ticket_id from {{ ref('calls') }}) c
      join {{ ref('ticket_versions') }} t on t.ticket_id = c.ticket_id[[ =>  and t.agent = 'ann']]
      group by 1
    expect: {trap.near-lookup: WARN}

  - name: one_of_two_keys_differs_in_case
    why: Only the agent is written otherwise, so the topic is compared as it is.
    sql: |
      with shifts as (
          select distinct topic, case when line < 104 then 'ANN' else 'ann' end as agent, line, line * 2 as rate
          from {{ ref('calls') }} where line is not null
      ),
      work as (select call_id, topic, line, 'ann' as agent from {{ ref('calls') }} where line is not null)
      select w.call_id, s.rate from work w
      left join shifts s on s.topic = w.topic and s.line = w.line and [[s.agent = w.agent => lower(s.agent) = lower(w.agent)]]
    expect: {structure.3: WARN}
    repair: suggested
    contains: [s.topic = w.topic and]
