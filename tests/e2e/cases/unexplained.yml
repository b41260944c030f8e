# Rows that break a rule which the rest keep, and tables that look so and are sound.
defaults:
  pack: totals
  common:
    un_numbers.sql: |
      select n from (values (1), (2), (3), (4), (5), (6), (7), (8), (9), (10), (11), (12), (13), (14),
          (15), (16), (17), (18), (19), (20), (21), (22), (23), (24)) as t(n)
    un_loans.sql: |
      select n as loan_id, 100 + n % 12 as reader_id, 200 + n as book_id,
          date '2024-03-01' + n as lent_on, 20 + n * 1.5 as deposit_amount,
          case when n % 8 = 0 then 60 else 5 end + n % 3 as fine,
          case when n % 6 = 0 then 'back, torn' when n % 3 = 0 then 'back, late'
              when n % 3 = 1 then 'back, clean' else 'out' end as state,
          case when n % 2 = 0 then 'unknown' else 'shelf ' || cast(n as varchar) end as shelf,
          'hall ' || cast(n % 5 as varchar) as hall,
          case when n % 9 = 0 then '0' else '' end || cast(10 + n % 4 as varchar) as desk,
          case when n % 7 = 0 then 'lost' else 'lost/found' end as note,
          case when n % 5 = 0 then null else n * 2 end as gauge,
          case when n % 4 = 0 then 'a' else 'b' end as wing, 50 + n * 7 as minutes,
          case when n % 2 = 0 then '03/04/2024' else cast(13 + n % 9 as varchar) || '/04/2024' end as due_text,
          '2024-04-1' || cast(n % 9 as varchar) || ' 10:30' as seen_text
      from {{ ref('un_numbers') }}
    un_readers.sql: |
      select 99 + n as reader_id, 'reader ' || cast(n as varchar) as reader, n % 6 = 0 as is_gone
      from {{ ref('un_numbers') }} where n <= 12
    un_present_readers.sql: select reader_id, reader from {{ ref('un_readers') }} where not is_gone
    un_visits.sql: |
      select n * 2 + k as visit_id, n as loan_id, k + 1 as step, 3 + n + k as spent
      from {{ ref('un_numbers') }} cross join (values (0), (1)) as t(k)
    un_shelvings.sql: |
      select 200 + n % 8 as book_id, case when n % 11 = 0 then null else 300 + n end as topic_id,
          date '2024-03-01' + n as shelved_on
      from {{ ref('un_numbers') }}
    un_copies.sql: |
      select n as copy_id, 200 + n % 8 as book_id, 'title ' || cast(n % 8 as varchar)
              || case when n = 9 then ' (old)' else '' end as title, 10 + n as worth
      from {{ ref('un_numbers') }}
      union all select 3, 203, 'title 3', 14
      union all select 5, 205, 'title 5', 16
cases:
  - name: rules_that_hold
    why: Each loan has its visits, a change has both signs, and the ELSE has a label of its own.
    sql: |
      select l.loan_id, v.visit_id, v.step, v.spent, v.spent - 15 as over_plan,
          case when l.state in ('back, clean', 'back, late') then 'back' else 'open' end as stage
      from {{ ref('un_loans') }} as l join {{ ref('un_visits') }} as v on v.loan_id = l.loan_id
    expect: {trap.unexplained: PASS}

  - name: parents_with_no_child
    why: The missing id is that of a child which there is not.
    sql: |
      select l.reader_id, v.visit_id, l.loan_id
      from {{ ref('un_loans') }} as l
      left join {{ ref('un_visits') }} as v on v.loan_id = l.loan_id and v.spent > 5
    expect: {trap.unexplained: PASS}

  - name: first_title_by_name
    why: The name says that the alphabet decides.
    sql: select book_id, min(title) as lowest_title from {{ ref('un_copies') }} group by book_id
    expect: {trap.unexplained: PASS}

  - name: rows_of_a_finer_table
    why: Each loan comes once for every visit.
    sql: |
      select[[ =>  distinct]] cast(loan_id as varchar) || 'x' as ticket, loan_id + 200 as book_id,
          date '2024-03-01' + loan_id as lent_on
      from {{ ref('un_visits') }}
    expect: {trap.unexplained: WARN}
    says: [alike in every column]
    repair: suggested

  - name: gaps_not_filled
    why: LAST_VALUE takes the NULL of the row itself.
    only: duckdb
    sql: |
      select loan_id, last_value(gauge[[ =>  ignore nulls]]) over (
          partition by wing order by loan_id rows between unbounded preceding and current row) as level
      from {{ ref('un_loans') }}
    expect: {trap.unexplained: WARN}
    repair: suggested

  - name: day_read_as_month
    why: The texts have the day first.
    only: duckdb
    sql: select loan_id, try_strptime(due_text, [['%m/%d/%Y' => '%d/%m/%Y']]) as due_at from {{ ref('un_loans') }}
    expect: {trap.lost-values: WARN}
    repair: suggested

  - name: date_with_a_time_after_it
    why: The format has no place for the time.
    only: duckdb
    sql: select loan_id, try_strptime([[ => left(]]seen_text[[ => , 10)]], '%Y-%m-%d') as seen_on from {{ ref('un_loans') }}
    expect: {structure.3: FAIL}
    repair: suggested

  - name: exclusion_after_an_equality
    why: Only the loans that are out were to be left out.
    sql: |
      select loan_id, state from {{ ref('un_loans') }}
      where [[state = 'back, clean' and  => ]]state <> 'out'
    expect: {trap.idle-step: WARN}
    says: [held to one value]
    repair: suggested

  - name: code_short_of_a_zero
    why: The codes have four digits.
    committed:
      un_coded.sql: select n as entry_id, '000' || cast(n % 3 + 1 as varchar) as code from {{ ref('un_numbers') }}
    sql: select entry_id from {{ ref('un_coded') }} where code = [['001' => '0001']]
    expect: {trap.idle-step: WARN}
    repair: suggested

  - name: join_copied_with_its_alias
    why: The second join still compares the first one's table.
    sql: |
      select l.loan_id, gone.reader as gone_reader, here.reader
      from {{ ref('un_loans') }} as l
      left join {{ ref('un_readers') }} as gone on l.reader_id = gone.reader_id and gone.is_gone
      left join {{ ref('un_present_readers') }} as here on l.reader_id = [[gone => here]].reader_id
    expect: {trap.near-lookup: WARN}
    repair: suggested

  - name: every_load_is_read
    why: Each night's load has all the readers again.
    committed:
      un_loads.sql: |
        select r.reader_id, r.reader, timestamp '2024-03-01 02:00:00' + k * interval '1 day' as synced_at
        from {{ ref('un_readers') }} as r cross join (values (0), (1), (2)) as t(k)
    sql: |
      select reader_id, reader from {{ ref('un_loads') }}[[ => 
      where synced_at = (select max(synced_at) from {{ ref('un_loads') }})]]
    expect: {trap.near-key: WARN}
    says: [3 loads]
    repair: suggested

  - name: cast_drops_the_cents
    why: The deposits have halves.
    sql: select loan_id, [[cast( => ]]deposit_amount[[ as bigint) => ]] as deposit from {{ ref('un_loans') }}
    expect: {trap.lossy-number: WARN}
    repair: suggested

  - name: two_children_side_by_side
    why: Each of a reader's loans meets each of the reader's fees.
    committed:
      un_fees.sql: select n as fee_id, 100 + n % 12 as reader_id, n * 2 as amount from {{ ref('un_numbers') }}
    sql: |
      select r.reader_id, sum(l.deposit_amount) as deposits, sum(f.amount) as fees
      from {{ ref('un_readers') }} as r
      left join [[ => (select reader_id, sum(deposit_amount) as deposit_amount from ]]{{ ref('un_loans') }}[[ =>  group by reader_id)]] as l
          on l.reader_id = r.reader_id
      left join [[ => (select reader_id, sum(amount) as amount from ]]{{ ref('un_fees') }}[[ =>  group by reader_id)]] as f
          on f.reader_id = r.reader_id
      group by r.reader_id
    expect: {trap.inflated-sum: FAIL}
    repair: suggested

  - name: entry_that_is_back_dated
    why: The last entry of some books is not the latest in effect.
    committed:
      un_moves.sql: |
        select n as entry_seq, 200 + n % 8 as book_id, 'hall ' || cast(n as varchar) as hall,
            date '2024-03-01' + case when n > 22 then -n else n end as effective_on
        from {{ ref('un_numbers') }}
    sql: |
      select distinct book_id, last_value(hall) over (partition by book_id order by [[ => effective_on, ]]entry_seq
          rows between unbounded preceding and unbounded following) as hall_now
      from {{ ref('un_moves') }}
    expect: {trap.near-key: WARN}
    repair: suggested

  - name: numbered_and_never_picked
    why: The rows are numbered for a dedupe that is not there.
    sql: |
      with numbered as (
          select copy_id, worth, row_number() over (partition by copy_id order by worth desc) as recency
          from {{ ref('un_copies') }}
      )
      select copy_id, worth from numbered[[ =>  where recency = 1]]
    expect: {trap.unexplained: WARN}
    repair: suggested

  - name: branch_for_a_marker_row
    why: The first branch has the marker too.
    sql: |
      select loan_id, hall from {{ ref('un_loans') }}[[ =>  where loan_id <> 1]]
      union all
      select loan_id, 'nowhere' from {{ ref('un_loans') }} where loan_id = 1
    expect: {trap.unexplained: WARN}
    repair: suggested

  - name: branch_left_out_of_the_union
    why: The visits are worked out, and never added.
    sql: |
      with loans as (select 'loan' as kind, loan_id as entry_no from {{ ref('un_loans') }}),
      visits as (select 'visit' as kind, visit_id as entry_no from {{ ref('un_visits') }})
      select * from loans[[ =>  union all select * from visits]]
    expect: {trap.slip: WARN}
    repair: suggested

  - name: spellings_from_above
    why: The model above has the two spellings, and is told so.
    files:
      un_desks.sql: select loan_id, desk from {{ ref('un_loans') }}
    sql: select loan_id, desk from {{ ref('un_desks') }}
    expect: {trap.unexplained: PASS}
    others: {un_desks: {trap.unexplained: WARN}}
    says: [inherited from un_desks]

  - name: links_between_two_things
    why: A few loans are on two shelves, and each link comes once.
    committed:
      un_links.sql: |
        select n as loan_id, n % 3 as shelf_id from {{ ref('un_numbers') }}
        union all select n, 3 from {{ ref('un_numbers') }} where n < 4
    sql: select * from {{ ref('un_links') }}
    expect: {trap.unexplained: PASS}

  - name: un_joined_twice_for_pairs
    why: Each reader has several loans, so two joins on one key give the pairs of them.
    sql: |
      select readers.reader_id, earlier.book_id, later.book_id as next_book_id
      from {{ ref('un_readers') }} as readers
      join {{ ref('un_loans') }} as earlier on readers.reader_id = earlier.reader_id
      join {{ ref('un_loans') }} as later on readers.reader_id = later.reader_id
      where earlier.lent_on < later.lent_on
    expect: {trap.slip: PASS}

  - name: commonest_category_is_no_stand_in
    why: Most loans are back, and the other states are common too.
    committed:
      un_states.sql: |
        select a.n * 100 + b.n as loan_id,
            case a.n % 8 when 1 then 'out' when 2 then 'late' when 3 then 'lost' else 'back' end as state
        from {{ ref('un_numbers') }} as a cross join {{ ref('un_numbers') }} as b where b.n < 5
    sql: select loan_id, state from {{ ref('un_states') }} where state is not null
    expect: {trap.unexplained: PASS}

  - name: guard_on_a_common_category
    why: Most loans are not due, which is a state like the others.
    committed:
      un_dues.sql: |
        select n as loan_id, case n % 4 when 1 then 'due' when 2 then 'late' else 'not due' end as state
        from {{ ref('un_numbers') }}
    sql: select loan_id, state from {{ ref('un_dues') }} where state is not null
    expect: {trap.unexplained: PASS}

  - name: stand_in_that_changes_nothing
    why: The loans with an unknown shelf are not among these.
    sql: select loan_id, coalesce(shelf, hall) as place from {{ ref('un_loans') }} where loan_id % 2 = 1
    expect: {trap.unexplained: PASS}

  - name: sessions_of_a_few_readers
    why: The model numbers each reader's visits, and three readers came twice.
    committed:
      un_entries.sql: |
        select case when n > 21 then n - 21 else n end as reader_id, 'hall' as hall_id,
            date '2024-03-01' + n as entered_on, 1 as is_new
        from {{ ref('un_numbers') }}
    sql: |
      with numbered as (
        select *, sum(is_new) over (partition by reader_id order by entered_on rows between unbounded preceding and current row) as nth
        from {{ ref('un_entries') }})
      select reader_id, hall_id, nth, count(*) as entries from numbered group by reader_id, hall_id, nth
    expect: {trap.unexplained: PASS}

  - name: stand_in_beside_an_added_column
    why: The table has a column that its query lacks, which is no reason to skip the check.
    only: duckdb
    sql: |
      {{ config(materialized='table', post_hook='alter table {{ this }} add column wing integer default 1') }}
      select loan_id, coalesce(shelf, hall) as place from {{ ref('un_loans') }}
    expect: {trap.unexplained: WARN}
