about: >-
  It looks at the inner and left joins of models in scope, where every input has fewer than 100,000
  rows.
kinds:
  other-key:
    finds: >-
      A join would find more rows, were the key made on this side as on the other, or taken from the
      column of the other key's name.
    repair: Make the key alike, or join on that column.
    example:
      name: match_cleaned_on_one_side
      why: The lookup's model cleans the key, and the returns still have their suffix.
      sql: |
        select p.parcel_id, d.parcels from {{ ref('parcels') }} p
        left join {{ ref('docket_sizes') }} d on [[p.docket => replace(p.docket, '-R', '')]] = d.docket
      expect: {trap.missed-match: WARN}
      repair: suggested
      defaults: misses

  unmatched-default:
    finds: The only rows that miss have a COALESCE default as their key.
    repair: After a left join, give the labels the same default.
    example:
      name: match_of_a_default
      why: The parcels with no depot get a label, and then no town.
      sql: |
        with labelled as (select parcel_id, coalesce(depot, 'unknown') as depot from {{ ref('parcels') }})
        select l.parcel_id, l.depot, [[d.town => coalesce(d.town, 'unknown') as town]]
        from labelled l left join {{ ref('depots') }} d on d.depot = l.depot
      expect: {trap.missed-match: WARN}
      repair: suggested
      defaults: misses
