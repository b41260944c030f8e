about: >-
  It runs on models in scope, and learns its rules from their first 256 rows, of which there must be
  12. These are symptoms of many faults, so it tells one for a model, and only where no other check
  has found a cause. From 100,000 rows in an input, those on keys and joins are not sought.
kinds:
  near-key:
    finds: >-
      The leading columns repeat in up to a third of their values, and less often than chance would
      have it. Or rows are alike in every column, or in all but an id and down to the instant. Or a
      DISTINCT over windows leaves several rows for a partition. A GROUP BY of a running number, as
      for sessions, is no finding.
    repair: As for `grain`.
    example:
      name: copy_listed_twice
      why: Two copies are in the list a second time.
      sql: |
        select 'copy ' || cast(copy_id as varchar) as tag, title,
            [[worth => max(worth)]] as worth from {{ ref('un_copies') }}[[ =>  group by 1, 2]]
      expect: {trap.unexplained: WARN}
      defaults: unexplained

  missing-id:
    finds: >-
      With no declared key, an id among the first three columns completes them to a key, and is NULL
      in up to a quarter of the rows. An outer join's NULL is no finding.
    repair: Leave those rows out.
    example:
      name: link_to_nothing
      why: Two rows link a book to no topic.
      sql: select book_id, topic_id from {{ ref('un_shelvings') }}[[ =>  where topic_id is not null]]
      expect: {trap.unexplained: WARN}
      repair: suggested
      defaults: unexplained

  repeated-amount:
    finds: >-
      The only amount of a model is that of its driving table, and is shown on each row that a join
      makes.
    example:
      name: deposit_on_every_visit
      why: The deposit is paid once for a loan.
      sql: |
        select l.loan_id, v.visit_id, [[ => case when v.step = 1 then ]]l.deposit_amount[[ =>  end]] as deposit_amount
        from {{ ref('un_loans') }} as l join {{ ref('un_visits') }} as v on v.loan_id = l.loan_id
      expect: {trap.unexplained: WARN}
      defaults: unexplained

  repeated-input:
    finds: Up to a sixth of an input's own ids repeat, and the model adds its rows up without reading the id.
    example:
      name: copies_counted_twice
      why: Two copies have a second row.
      sql: select book_id, count([[* => distinct copy_id]]) as held from {{ ref('un_copies') }} group by book_id
      expect: {trap.unexplained: WARN}
      defaults: unexplained

  passed-over:
    finds: >-
      A result is NULL though its input has a value: a FIRST_VALUE, MAX_BY or the like takes a NULL
      from up to half its groups, a select item replaces a filled column of its own name, or a join
      or a dedupe misses the row that has one.
    repair: Skip the NULLs, or read that column.
    example:
      name: column_replaced_by_null
      why: The visits have a step of their own.
      sql: |
        select 'loan' as kind, loan_id as entry_no, 0 as step from {{ ref('un_loans') }}
        union all
        select 'visit', visit_id, [[null => step]] as step from {{ ref('un_visits') }}
      expect: {trap.unexplained: WARN}
      repair: suggested
      defaults: unexplained

  filtered-lookup:
    finds: >-
      Up to a third of the rows find nothing in a LEFT JOIN, only because the joined model's WHERE
      leaves their match out.
    example:
      name: readers_who_have_left
      why: Their loans are still there.
      sql: |
        select l.loan_id, r.reader from {{ ref('un_loans') }} as l
        left join {{ ref([['un_present_readers' => 'un_readers']]) }} as r on r.reader_id = l.reader_id
      expect: {trap.unexplained: WARN}
      defaults: unexplained

  stranded-rows:
    finds: >-
      Up to half the children on the right of a LEFT JOIN have no parent, so their figures never come
      out. Or one of a join's keys is NULL in every row.
    example:
      name: loans_of_unlisted_readers
      why: The list lacks two readers who have loans.
      sql: |
        select l.loan_id, r.reader, l.fine from {{ ref('un_present_readers') }} as r
        [[left => right]] join {{ ref('un_loans') }} as l on l.reader_id = r.reader_id
      expect: {trap.unexplained: WARN}
      twin_expect: {trap.unexplained: PASS}
      defaults: unexplained

  negative-remainder:
    finds: >-
      A difference is negative in up to a quarter of the rows, though what it is taken from never is.
      A change between rows is no finding, nor is a name such as `net` or `delay`.
    repair: Set a floor of 0.
    example:
      name: more_used_than_there_is
      why: A few fines are above the deposit.
      sql: |
        select loan_id, [[ => greatest(]]deposit_amount - fine[[ => , 0)]] as to_return from {{ ref('un_loans') }}
      expect: {trap.unexplained: WARN}
      repair: suggested
      defaults: unexplained

  hidden-values:
    finds: MIN or MAX of a text stands for a group's one value, and up to a third of the groups have several.
    example:
      name: title_by_the_alphabet
      why: One copy has an old title.
      sql: select book_id, max(title) as title from {{ ref('un_copies') }} [[ => where copy_id <> 9 ]]group by book_id
      expect: {trap.unexplained: WARN}
      defaults: unexplained

  unlisted-kin:
    finds: >-
      A value falls to an ELSE such as `other`, in up to a third of the rows, and shares a word with
      one that the CASE lists.
    repair: List it beside that one.
    example:
      name: state_missing_from_the_list
      why: A torn book is back too.
      sql: |
        select loan_id, case when state in ('back, clean'[[ => , 'back, torn']], 'back, late') then 'back'
            when state = 'out' then 'lent' else 'other' end as stage
        from {{ ref('un_loans') }}
      expect: {trap.unexplained: WARN}
      repair: suggested
      defaults: unexplained

  stand-in:
    finds: >-
      A text is tested for NULL and never is, while its commonest value is the only one that is not
      rare or, outside `where x is not null`, one such as `unknown`. Taking that value as NULL must
      change the model's rows.
    repair: Take that value as NULL.
    example:
      name: unknown_is_not_null
      why: The hall is never taken.
      sql: select loan_id, coalesce([[ => nullif(]]shelf[[ => , 'unknown')]], hall) as place from {{ ref('un_loans') }}
      expect: {trap.unexplained: WARN}
      repair: suggested
      defaults: unexplained

  two-spellings:
    finds: A column has one value with and without leading zeros, a `.0`, or marks at its ends.
    repair: Take the shorter spelling.
    example:
      name: desk_with_and_without_a_zero
      why: Some rows pad the number.
      sql: select loan_id, [[ => ltrim(]]desk[[ => , '0')]] as desk from {{ ref('un_loans') }}
      expect: {trap.unexplained: WARN}
      repair: suggested
      defaults: unexplained

  few-blanks:
    finds: A text that the model works out is blank in up to a quarter of the rows.
    repair: Take a blank as NULL.
    example:
      name: nothing_after_the_mark
      why: Some notes have no second part.
      sql: select loan_id, [[ => nullif(]]substr(note, 6)[[ => , '')]] as outcome from {{ ref('un_loans') }}
      expect: {trap.unexplained: WARN}
      repair: suggested
      defaults: unexplained
