# Each form of lib/warehouse/forms.def, in a query over the table `t` of test_on_cloud_forms.py.
# An entry is the place where they stand, and then: forms -> each list of arguments to try.
"select {} as v from t":
  ROWS: [[]]
  ROWS_WHERE IS_FALSE NOT_TRUE NEGATED TRUE_IF_NULL BOOLEAN_TEXT: [[b], [i > 1]]
  VALUES DISTINCT_VALUES LEAST GREATEST VARIES IS_NULL NOT_NULL TEXT MARKED_TEXT LOOSE_KEY: [[i], [s], [d], [z]]
  TEXT_LENGTH NUMBER_IN_TEXT IS_BLANK HAS_DIGIT BARE_LETTERS WITHOUT_ZEROS IS_INSTANT: [[s], [i], [w]]
  IS_EMPTY_TEXT IS_BLANK_TEXT BRACKETED: [[s], [i]]
  SUM SUM_OR_ZERO MEAN MEAN_SECONDS IS_NEGATIVE NUMBER_DIGITS EXACT DOUBLE UNLESS_ZERO IF_POSITIVE ZERO_IF_NULL: [[i], [n], [f]]
  NOT_ZERO IS_ONE: [[i], [n], [f], [b]]
  ROUNDED_FLOAT FINITE NOT_FINITE FLOAT_TEXT: [[f]]
  DISTINCT_TUPLES ROWS_DIGEST ROW_TEXT ROW_ORDER ROW_HASH HASH PEERS: [[i], ["i, s, d, z, f, b, coalesce(n, 0), 'a, b'"]]
  DISTINCT_DENSE: [[i, "1", "9"]]
  EQUAL UNEQUAL DIFFERENT ALIKE GREATER AT_MOST AT_LEAST BELOW NOT_BEFORE OR_ELSE NULL_IF: [[i, n], [s, s], [d, d]]
  ROUNDED_DOWN: [[n], [f]]
  MINUS PLUS TIMES DIVIDED FAR_APART DISTANCE SCALED_DOWN: [[i, i], [n, f]]
  BOTH EITHER OR_INSTEAD: [[b, i > 1]]
  OR_NULL: [[i > 1, i]]
  AMONG NOT_AMONG: [[s, "'a', 'b'"]]
  NULL_OR_NOT_AMONG: [[s, s, "'a'"]]
  IMPLAUSIBLE_DATE DAY_OF AS_DAY PERIOD_DAYS: [[d], [w], [z]]
  EPOCH: [[w], [z]]
  HAS_MORE_DECIMALS: [[n, "2"]]
  LOST_REMAINDER: [[n, n, n]]
  ONLY_WHEN: [[b, s]]
  CHOICE: [[b, s, s]]
  WITHOUT_CHARACTERS: [[s, "'a-'"]]
  REPLACED: [[s, "'a'", "''"]]
  UPPER: [[s]]
  SIZE_UNLESS_ZERO AT_LEAST_ZERO OPPOSITE: [[i], [n]]
  DAY_IN_YEAR: [[d], [w]]
  PART_OF: [[year, d], [hour, w]]
  COALESCE: [["i, n"]]
  CAST TRY_CAST: [[s, date], [i, numeric]]
  TYPED_TEXT: [["'2020-01-01'", date]]
  NESTED_TEXT: [[l]]
  JSON_TEXT COMPARABLE: [[j]]
  BINARY_TEXT: [[y]]
  LOWER TRIM NFC STABLE_HASH SORTED_CHARACTERS SORTED_ITEMS BLANK_IF_NULL VALUES_LISTED: [[s]]
  CONCAT HAS_TEXT HAS_AFFIX PREFIX_BEFORE MATCHES MATCHES_IN_ANY_CASE: [[s, "'a'"]]
  TEXT_START: [[s, "9"]]
  RANK: [[partition by s, order by i], ["", order by i]]
  HASH_TIMES: [[i, "3"]]
  HASH_FRACTION SUM_OF_HASHES: [[i]]
  FLOAT_SUMS: [[f, f, f]]
  FROM_UP_TO IN_OPEN_RANGE IN_PERIOD: [[d, d, d]]
  BEFORE_OPEN_END: [[d, d]]
  AT_GREATEST AT_SMALLEST: [[s, d]]
  WINDOWED: [[sum(i), partition by s]]
  NEXT_VALUE: [[d, order by d]]
  DAYS_APART SECONDS_BETWEEN: [[d, w], [z, z]]
  SECONDS_IN: [[w - w], [z - z]]
  SPANS_WEEKEND: [[d, i]]
  LATEST_OF EARLIEST_OF: [["d, w"]]
  START_OF: [[d, "'month'", month], [w, "'day'", day], [z, "'hour'", hour]]
  DAYS_EARLIER: [[d, interval '3 days', "3"], [w, interval '3 days', "3"], [z, interval '3 days', "3"]]
  IN_ZONE: [[z, "'Asia/Tokyo'"]]
  LATEST_IN: [[d, t]]
  FILTER: [[sum(i), b]]
  LIST_IN_ORDER KEY_THEN: [[s, d]]
  JOINED_IN_ORDER: [["listagg(s)", d]]
  SET_RISING SET_FALLING: [[array_agg(distinct s)]]
  HASH_REVERSED: [[i]]
"select d + {} as v from t":
  DURATION: [["'6 days'", "6", day, "'6'"]]
"select {PERIODS} as v from t":
  PERIODS: [[d, d, interval 1 day]]
"select i {} i as v from t":
  DIVIDED_EXACTLY: [[]]
"select cast(i as {}) as v from t":
  DOUBLE_TYPE DECIMAL_TYPE: [[]]
"select {} over (order by d) as v from t":
  PREVIOUS LAST_OF_FRAME: [[i]]
  SKIPPING_NULLS: [[last_value, i]]
"select sum(i) over ({}) as v from t":
  PARTITION_BY: [[s]]
"select sum(i) over (order by i {}) as v from t":
  WHOLE_FRAME: [[]]
  RECENT_FRAME EARLIER_FRAME LATER_FRAME: [["2"]]
"select sum(i) over (order by {FRAME_KEY} range between {FRAME_DURATION} preceding and current row) as v from t":
  FRAME_KEY: [[d, day]]
  FRAME_DURATION: [["'6 days'", "6", day, "'6'"]]
"select {} as v from t group by rollup (s)":
  NAMED_UNLESS_TOTAL: [[s]]
  LABEL_OF_TOTAL: [[s, "'all'"]]
"select case {} else 1 end as v from t":
  NULL_BRANCH: [[i]]
"select {} from t":
  ALL_AND NAMED: [[i + 1, v]]
  DISTINCT: [[i]]
  DISTINCT_ON: [[i, s]]
  REPLACE: [["*", i + 1 as i]]
  ROW_ITEM: [[i, "1"]]
"select s {} s as v from t":
  ROW_SEPARATOR: [[]]
"select {} from t group by s":
  WITH_COPIES: [[s]]
"select s from t {}":
  ORDER_BY GROUP_BY GROUPS_OF_SEVERAL: [[s]]
  HAVING: [[group by s, count(*) > 1]]
  WORKED_OUT_ONCE: [[]]
"select s from t order by {}":
  DESCENDING LATEST_FIRST NULLS_FIRST NULLS_LAST: [[s]]
"select i from t where s like {}":
  ESCAPED_PATTERN: [["'a!_%'"]]
"select i from t where {}":
  AMONG_ROWS: [["i, s", "select i, s from t"], [i, select i from t]]
  EXISTS NOT_EXISTS: [[select 1 from t as u where u.i = t.i]]
"select i from t where {OPEN_AMONG_THOSE} i > 1 {CLOSE_OR_LATER}":
  OPEN_AMONG_THOSE: [[i, t]]
  CLOSE_OR_LATER: [[i, "2"]]
"select 1 as v {}":
  FROM: [[t]]
"select 1 as v from {}":
  SUBQUERY: [[select i from t, u]]
  WHERE: [[t, b]]
  JOIN_USING: [[t, t as u, i]]
  JOIN_ON: [[t, t as u, u.i = t.i]]
  GIVEN_ROWS: [["('a'), ('b')", s]]
"select _value from {}":
  ONE_COLUMN: [[select s from t], [with u as (select d from t) select * from u]]
"select 1 as v from t {} t as u on u.i = t.i":
  LEFT_JOIN FULL_JOIN: [[]]
"select 1 as v from t {}":
  LEFT_JOIN_ON: [[t as u, u.i = t.i]]
"{} select i from u":
  WITH: [[u as (select i from t)]]
"select i from t {} select i from t":
  WITHOUT_REPEATS: [[union]]
"{}":
  SELECT_ALONE: [["1"]]
  SELECT: [[i, t]]
  FILTERED: [[t, b]]
  WITHOUT_NULLS: [[select s from t]]
  VALUE_COUNTS: [[s, t]]
  LIMIT: [[select i from t, "1"]]
  SPINE: [["select s, l from t", "s, ", l]]
  GLANCE: [[t, "9"]]
  UNION_ALL EXCEPT: [[select i from t, select i from t]]
  NO_ROWS_WHERE: [["true"]]
  FIRST_OF_EACH: [[t, s, d, "s, d"]]
