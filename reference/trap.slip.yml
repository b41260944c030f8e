about: >-
  It runs on models in scope. It compares the words of names with each other, in any language, and
  reports a slip only where the data shows a difference.
kinds:
  unfinished-copy:
    finds: >-
      Two select items, arms of a CASE or operands of AND, OR or `+` have one shape. A word differs
      between them, and is left unchanged in one place, though a column with the other word exists.
      Or two figures of different names have the same expression.
    repair: Change the word there too.
    example:
      name: copy_changed_in_part
      why: The away side is charged with the home side's own goals.
      sql: |
        select game_id, home_goals - home_own as home_net, away_goals - [[home_own => away_own]] as away_net
        from {{ ref('sl_games') }}
      expect: {trap.slip: WARN}
      repair: suggested
      defaults: slips

  repeated-operand:
    finds: >-
      A sum, difference, ratio, COALESCE, concatenation, AND or OR has one operand twice, or every
      branch of a CASE gives the same. Or a formula such as `new - old / old` lacks its brackets.
    repair: Read a column of like name, or add the brackets.
    example:
      name: sum_of_one_column
      why: The gate is counted twice, and the shop not at all.
      sql: |
        select game_id, gate_cents + [[gate_cents => shop_cents]] as takings from {{ ref('sl_games') }}
      expect: {trap.slip: WARN}
      repair: suggested
      defaults: slips

  missing-comma:
    finds: A select item's alias has no AS, stands on a later line, and is another column of its tables.
    repair: Add the comma.
    example:
      name: comma_left_out
      why: The sky's column holds the team.
      sql: |
        select
            game_id,
            team[[ => ,]]
            sky
        from {{ ref('sl_games') }}
      expect: {trap.slip: WARN}
      repair: suggested
      defaults: slips

  quoted-column:
    finds: A select item is a text, has that text for its name, and its table has an unread column of that name.
    repair: Read the column.
    example:
      name: column_in_single_quotes
      why: Every row holds the word.
      sql: select game_id, [['Team' => team]] as team from {{ ref('sl_games') }}
      expect: {trap.slip: WARN}
      repair: suggested
      defaults: slips

  wrong-column:
    finds: >-
      A select item is made from one column, and is named for another of the same table and type
      that the query does not read. Or two columns have each other's names. A UNION's branches are
      left alone.
    repair: Read the column that it is named for.
    example:
      name: neighbour_read
      why: The shop's takings are summed from the gate's.
      sql: |
        select team, sum([[gate_cents => shop_cents]]) as shop_cents from {{ ref('sl_games') }} group by team
      expect: {trap.slip: WARN}
      repair: suggested
      defaults: slips

  untreated-sibling:
    finds: >-
      A column is cleaned, scaled, moved to a time zone or given a default of 0, and a like one is
      selected as it is, though the same would change it. Like columns end in the same word, or are
      both counts or sums. A total of another join counts only if no other is left NULL.
    repair: Treat both alike.
    example:
      name: one_left_in_cents
      why: Only the gate is converted.
      sql: |
        select game_id, gate_cents / 100.0 as gate, shop_cents[[ =>  / 100.0]] as shop from {{ ref('sl_games') }}
      expect: {trap.slip: WARN}
      repair: suggested
      defaults: slips

  shadowed-alias:
    finds: >-
      A SELECT mends a column under its own name, and a later item reads the table's column of that
      name.
    repair: Repeat the expression.
    example:
      name: alias_hidden_by_its_column
      why: The discount that is multiplied is still NULL.
      sql: |
        select game_id, coalesce(discount, 0) as discount,
            [[discount => coalesce(discount, 0)]] * fee as saved
        from {{ ref('sl_games') }}
      expect: {trap.slip: WARN}
      repair: suggested
      defaults: slips

  unused-work:
    finds: >-
      A CTE, or a column named after another, is worked out and never read, while what it is made
      from is. Or a CTE that nothing reads has the result's columns, from a table of its own.
    repair: Read it, or add its rows.
    example:
      name: cleaned_and_not_read
      why: The result takes the team as it came.
      sql: |
        with cleaned as (
            select game_id, team, upper(team) as team_clean from {{ ref('sl_games') }}
        )
        select game_id, [[team => team_clean]] as side from cleaned
      expect: {trap.slip: WARN}
      repair: suggested
      defaults: slips

  wrong-table:
    finds: >-
      The model is named for one of two tables that have the same columns and names that differ in a
      word, and reads the other. Or it reads one table that shares no word of its name, and nothing
      reads the one that has them all.
    example:
      name: un_hall_fines_shown
      why: It was copied from the model for deposits.
      committed:
        un_hall_fines.sql: select hall, sum(fine) as total from {{ ref('un_loans') }} group by hall
        un_hall_deposits.sql: select hall, sum(deposit_amount) as total from {{ ref('un_loans') }} group by hall
      sql: select hall, total from {{ ref([['un_hall_deposits' => 'un_hall_fines']]) }}
      expect: {trap.slip: WARN}
      defaults: unexplained

  copied-join:
    finds: >-
      A table is looked up twice, under two names, on the same key.
    repair: Join on the key that is named for the alias.
    example:
      name: un_lookup_copied_with_its_key
      why: The guarantor is always the reader.
      committed:
        un_guaranteed_loans.sql: |
          select loan_id, reader_id, 100 + (loan_id + 5) % 12 as guarantor_id from {{ ref('un_loans') }}
      sql: |
        select loans.loan_id, borrower.reader, guarantor.reader as guarantor
        from {{ ref('un_guaranteed_loans') }} as loans
        left join {{ ref('un_readers') }} as borrower on loans.reader_id = borrower.reader_id
        left join {{ ref('un_readers') }} as guarantor
            on loans.[[reader_id => guarantor_id]] = guarantor.reader_id
      expect: {trap.slip: WARN}
      repair: suggested
      defaults: unexplained
