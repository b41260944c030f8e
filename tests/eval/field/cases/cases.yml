# Model-written and model-labelled. `source` credits the public report or fix that a case retells.
- name: source_repeats
  group: reported
  why: The source sends some rows twice; an incremental copy with a unique_key keeps both
  model: stg_print_jobs
  source: get-select/dbt-snowflake-monitoring@4922bc4
- name: json_key_case
  group: reported
  why: A reformat lower-cased case-sensitive JSON keys; all values are NULL and a filter empties the model
  model: request_file_access
  source: get-select/dbt-snowflake-monitoring#174 (4fe2392)
- name: rate_rows_fanout
  group: reported
  why: A rate table has a second (adjustment) row per day and service; sum(units * rate) takes both
  model: hourly_utility_cost
  source: get-select/dbt-snowflake-monitoring@7525b53
- name: cutoff_never_bites
  group: reported
  why: A date with an id glued on is compared as a number to a start date, so the filter removes nothing
  model: base_kiosk_taps
  source: Velir/dbt-ga4#304
- name: dedupe_list_order
  group: reported
  why: Dedupe partitions on a serialised list; the same event with its list in another order survives
  model: base_device_pings
  source: Velir/dbt-ga4#259
- name: flag_in_two_slots
  group: reported
  why: A key-value attribute arrives in the text slot or the number slot; only the text slot is read
  model: base_plays
  source: Velir/dbt-ga4#137
- name: lookup_ignores_scope
  group: reported
  why: A lookup joins on a code that is only unique within a platform; other platforms inherit its value (no fan-out)
  model: fct_class_bookings
  source: mitodl/ol-data-platform#2412
- name: superseded_rows
  group: reported
  why: The source keeps replaced rows under new ids; staging gives two rows for one parent
  model: stg_seat_choices
  source: mitodl/ol-data-platform#2516
- name: erased_accounts_kept
  group: reported
  why: Anonymised accounts are not filtered out of a migration list
  model: vouchers_to_migrate
  intent_only: true
  source: mitodl/ol-data-platform#2513
- name: extra_group_column
  group: reported
  why: An event timestamp is left in GROUP BY, so every count is 1
  model: dim_poll_answers
  source: openedx/aspects-dbt@30db978
- name: only_successes
  group: reported
  why: Results are built from first successes, so people who never succeeded vanish
  model: dim_climb_results
  source: openedx/aspects-dbt@7a62923
- name: rounded_bucket
  group: reported
  why: A score is cast to one decimal before it is bucketed, so some land in the next band
  model: dim_battery_status
  source: openedx/aspects-dbt@4ac287f
- name: dedupe_key_drift
  group: reported
  why: Status was added to an upstream surrogate key, so the downstream dedupe on that key removes nothing
  model: int_payouts_deduped
  source: cal-itp/data-infra#5584
- name: one_to_many_enrichment
  group: reported
  why: A fact is left-joined to a child table to add labels; one payment has many children
  model: fct_toll_charges
  source: cal-itp/data-infra#5399
- name: stamps_stop_matching
  group: reported
  why: A join on extract timestamps stops matching after an upstream change; a WHERE on the right side drops all recent days
  model: int_daily_site_index
  source: cal-itp/data-infra#5050
- name: open_range_join
  group: reported
  why: A join on score.year <= row.year was fine with one score year, and fans out when a second arrives
  model: plot_model_input
  source: ccao-data/data-architecture#979
- name: null_in_membership
  group: reported
  why: NOT (x in list) is NULL when the list holds only NULL, so a mismatch is left out of the report
  model: crate_grade_mismatches
  source: ccao-data/data-architecture#904
- name: max_across_rows
  group: reported
  why: '"Last run" columns are each a MAX over two rows, so they come from different runs'
  model: dim_current_servers
  source: brooklyn-data/dbt_artifacts#384
- name: pivot_without_group
  group: reported
  why: A CASE pivot has no GROUP BY, so a dimension gets two half-filled rows per entity
  model: dim_current_boilers
  source: brooklyn-data/dbt_artifacts@4caf69b
- name: null_meets_total
  group: reported
  why: CUBE totals are labelled with coalesce(x, 'all'); real NULLs get the same label and make a second total row
  model: call_wait_measurements
  source: snowplow/dbt-snowplow-web#215
- name: fallback_ignores_rule
  group: reported
  why: The last CASE branch gives one default where an outside rule needs an age test
  model: int_rider_fare_groups
  intent_only: true
  source: tuva-health/tuva#1328
- name: min_of_text_numbers
  group: reported
  why: MIN over numeric codes held as text picks '10' before '8'
  model: int_car_top_faults
  source: tuva-health/tuva#1194
- name: boundary_off_by_one
  group: reported
  why: '> where >= was meant makes a label that the lookup lacks; an inner join drops the row'
  model: int_farm_grants
  source: tuva-health/tuva-core#272
- name: negative_denominator
  group: reported
  why: An unguarded denominator reaches zero or below; results are Infinity or negative
  model: fund_day_statistics
  source: duneanalytics/spellbook#9956
- name: wrong_constant
  group: reported
  why: A hand-written reference list holds a wrong id and symbol
  model: country_dial_info
  intent_only: true
  source: duneanalytics/spellbook#9912
- name: lookup_lacks_entry
  group: reported
  why: A hand-written list lacks one common entry, so its amounts are NULL downstream
  model: priced_metals
  judged_on: vault_move_values
  source: duneanalytics/spellbook#9940
- name: merge_window_duplicates
  group: reported
  why: The merge target is limited to a time window but the source re-sends older rows, which are inserted again
  model: parcel_scan_history
  source: duneanalytics/spellbook#9928
- name: wrong_date_gate
  group: reported
  why: A flag tests one course's status but another's end date; a NULL date turns it to 0
  model: int_trainee_flags
  source: TEAMSchools/teamster@c9c4f36e8
- name: tied_rank_pivot
  group: reported
  why: Two people share a constant sort order; row_number then a pivot picks the primary one by chance
  model: rpt_boat_skippers
  source: TEAMSchools/teamster@2c7d3dc4e
- name: incremental_key_changes
  group: reported
  why: The incremental key includes a column that can change; the old row stays beside the new
  model: int_claim_lines_costed
  source: fivetran/dbt_netsuite#128
- name: null_join_key
  group: reported
  why: A nullable column is added to a spine join with =; rows with NULL match nothing and show 0
  model: fund_month_changes
  source: fivetran/dbt_quickbooks#75
- name: cross_join_grows
  group: reported
  why: A settings table is cross-joined as if it had one row; with two companies every sum doubles
  model: club_balance_report
  source: fivetran/dbt_xero#30
- name: cohort_without_distinct
  group: everyday
  why: A cohort counts loans instead of distinct readers, so retention goes over 100%
  model: reader_cohort_retention
- name: lag_without_spine
  group: everyday
  why: lag() runs over billed months only, so it reaches across gaps and churn never shows
  model: tenant_spend_movements
- name: funnel_partial_key
  group: everyday
  why: A funnel joins on the household but not the mailing, so a redemption counts for every mailing the household got
  model: mailing_funnel
- name: scd2_open_row
  group: everyday
  why: A join to a history table tests date < valid_to; current rows have a NULL valid_to, so their orders are dropped
  model: cafe_sales_by_tier
- name: session_lag_unpartitioned
  group: everyday
  why: The lag that finds session gaps is not partitioned by visitor, so other visitors' views bridge the gaps
  model: help_page_sessions
- name: pivot_literal_case
  group: everyday
  why: A pivot compares to 'private' where the data says 'Private', so that column is always zero
  model: pantry_brand_pivot
- name: count_else_zero
  group: everyday
  why: count(case ... then 1 else 0 end) counts the zeros too, so every crossing counts as delayed
  model: ferry_route_delays
- name: spine_count_star
  group: everyday
  why: count(*) after a left join from a date spine counts the padded row, so empty days show one rental
  model: daily_kayak_rentals
- name: timestamp_between_dates
  group: everyday
  why: A timestamp is filtered BETWEEN two dates, so the last day is lost after midnight
  model: car_wash_q1_sales
- name: sum_of_daily_distincts
  group: everyday
  why: Monthly active swimmers is a sum of daily distinct counts, so a swimmer counts once for each day
  model: monthly_active_swimmers
- name: average_of_averages
  group: everyday
  why: The monthly average ticket is an average of daily averages, so a quiet day weighs as much as a busy one
  model: monthly_bakery_tickets
- name: rows_window_over_gaps
  group: everyday
  why: A 7-day total uses ROWS 6 PRECEDING over days with gaps, so it reaches back more than 7 days
  model: stall_rolling_sales
- name: or_and_precedence
  group: everyday
  why: a OR b AND date has no parentheses, so the date limit applies to one department only
  model: garden_plant_sales
- name: incremental_partial_day
  group: everyday
  why: An incremental daily total reads only rows after the last timestamp and overwrites that day with the partial sum
  model: daily_parking_revenue
- name: plan_in_two_feeds
  group: gathered
  why: A plan id exists in both feed versions and the join leaves the version out, so washes on that plan appear twice
  model: fct_laundry_washes
  source: https://github.com/cal-itp/data-infra/commit/ca6c34beec0b5bb7818ccca04302ba449d1dca28
- name: blank_beside_null
  group: gathered
  why: '"No add-on" arrives both as a missing key and as a blank string, so it is counted as two values'
  model: fct_museum_checkouts
  source: https://github.com/cal-itp/data-infra/commit/ab1432f538718256877d3b7299201e6f57844e73
- name: exclusion_lost_its_not
  group: gathered
  why: A rewrite of an exclusion filter lost its NOT, so only the automated traffic is kept
  model: member_forum_posts
  source: https://github.com/dbt-labs/snowplow/commit/1d2194c69439334143fb405c1a5c8e79b6b7c5df
- name: split_gives_blank
  group: gathered
  why: split_part gives a blank, not NULL, for an absent parameter, so blanks are stored and the fallback never applies
  model: poster_scan_venues
  source: https://github.com/dbt-labs/snowplow/commit/d94636556d201d5d03229ad7dea6f4754b375966
- name: general_arm_first
  group: gathered
  why: A general CASE arm stands before the specific ones and takes rows that they should get
  model: application_channels
  intent_only: true
  source: https://github.com/Velir/dbt-ga4/commit/b04d4ee9934140c80526c270a84e7754e6b49481
- name: paid_clicks_as_organic
  group: gathered
  why: The source labels ad clicks as organic and the model passes that on, though the click id is in the URL
  model: base_hotel_visits
  intent_only: true
  source: https://github.com/Velir/dbt-ga4/commit/e94890490981e1c8df4c0f96e4f3ecdc2b357620
- name: session_split_at_midnight
  group: gathered
  why: Plays are counted by session and date, so a session that crosses midnight is split and counted as a one-play session
  model: one_track_sessions
  source: https://github.com/Velir/dbt-ga4/commit/00b8464b81426ce0a3453356ee40cf831bce5294
- name: batch_end_cut_to_date
  group: gathered
  why: An hourly model cuts its batch end to a date, so every hour of the current day is left out
  model: hourly_charger_use
  source: https://github.com/stellar/stellar-dbt-public/commit/97b7e107b3d86ea5275416639e798c5db6df5a4a
- name: outflow_not_negated
  group: gathered
  why: The outgoing leg of a union lacks its minus sign, so what leaves is added to the balance
  model: yard_pallet_balances
  source: https://github.com/stellar/stellar-dbt-public/commit/d676b589f33f0bd357ff88674b7ebfba7a0a9a91
- name: band_edges_inclusive
  group: gathered
  why: Bands use <= where the published scale starts the next band at the round number
  model: lift_age_points
  intent_only: true
  source: https://github.com/MIT-LCP/mimic-code/commit/25f6c47ca99bb3b904b704aa4f072850cec6681b
- name: normal_arm_hides_peak
  group: gathered
  why: The arm on the minimum comes before the arm on the maximum, so a peak scores only if every reading was high
  model: reefer_load_penalties
  source: https://github.com/MIT-LCP/mimic-code/commit/979fed3ab82933c3589c7e4ab844d31a1572d99d
- name: voided_counts_as_found
  group: gathered
  why: Anything but the "none" code counts as a positive finding, so voided checks are positive
  model: trap_check_results
  intent_only: true
  source: https://github.com/MIT-LCP/mimic-code/commit/67ad6b38551e2d7d8a22a515bc7da1ca100d4dcd
- name: tie_hides_positive
  group: gathered
  why: Two samples share the earliest time; row_number picks either, so a positive one can be lost
  model: closure_first_samples
  source: https://github.com/MIT-LCP/mimic-code/commit/c07b7a91568177a8b540943237a01548954bad48
- name: deduped_on_other_key
  group: gathered
  why: Accounts are deduplicated by email but joined by sign-on id; an id with two emails doubles the member
  model: dim_coop_members
  source: https://github.com/mitodl/ol-data-platform/commit/fb1fef97efdd0a58297145312cf19284ab8d84f6
- name: email_case_misses
  group: gathered
  why: The dimension holds lower-cased emails and the fact does not, so mixed-case emails get no key
  model: fct_race_finishes
  source: https://github.com/mitodl/ol-data-platform/commit/74b47914a48f0348522fa3c603e797625fb27bd6
- name: anti_join_left_over
  group: gathered
  why: One arm of a union keeps only bundles that have no price row, so bundles vanish once they are put on sale
  model: box_office_catalogue
  source: https://github.com/mitodl/ol-data-platform/commit/0f6d211acdf8f25b570a5c7e2ae829286267560f
- name: null_always_changed
  group: gathered
  why: Change detection compares one nullable column with =, so rows with NULL get a new version on every run
  model: dim_mooring_history
  source: https://github.com/mitodl/ol-data-platform/commit/67771f591676138b3e471816907e43b529c83024
- name: eligibility_on_one_arm
  group: gathered
  why: Eligibility limits the fallback arm but not the assigned arm, so people outside the period are assigned
  model: club_client_stylists
  source: https://github.com/tuva-health/tuva/commit/d1aa73e4d959e798d32b1843b803b12916c69ef6
- name: null_party_assigned
  group: gathered
  why: Rows with no tutor form a group in the first step, so the student is assigned to NULL and barred from the next step
  model: student_tutor_steps
  source: https://github.com/tuva-health/tuva/commit/925fc9ee11553e4fad48b2169ddc7b662030fe97
- name: literal_has_old_prefix
  group: gathered
  why: A filter spells codes with a prefix that the reference table does not have, so it matches nothing
  model: excise_import_lines
  source: https://github.com/tuva-health/tuva/commit/e866f247688f13e634fd8faa8e98e322315108d6
- name: copied_check_wrong_field
  group: gathered
  why: A copied completeness check still tests the column of the model it came from
  model: supplier_town_quality
  source: https://github.com/tuva-health/tuva/commit/3e1ad4dafeac0d28dee9154f1dcd2d45d9a08d20
- name: null_part_nulls_id
  group: gathered
  why: A row id is a concatenation with a nullable part, so it is NULL for those rows
  model: open_tree_works
  source: https://github.com/ccao-data/data-architecture/commit/1f2990266d22ba0dad1b927e0eae9cb961e35e0a
- name: second_lookup_same_column
  group: gathered
  why: A copied lookup join uses the column of the join above it, so its label is never found
  model: bookshop_stock_detail
  source: https://github.com/ccao-data/data-architecture/commit/800c0d6a9b8d281a2a05f4029faa092bcf4d3daa
- name: key_cleaned_one_side
  group: gathered
  why: A count is keyed on the cleaned number but joined on the raw one, so suffixed rows get NULL
  model: auction_lot_sales
  source: https://github.com/ccao-data/data-architecture/commit/899090a9f273f0ad9e55731d35a3cdbc815779be
- name: vintage_is_not_a_year
  group: gathered
  why: One measure is joined on its vintage label like the others, but that label is not always a year, so it is NULL there
  model: school_surroundings_filled
  source: https://github.com/ccao-data/data-architecture/commit/c5adcdf21d2aa75ce769cc2fa1b628c01dff4158
- name: young_measure_for_adult
  group: gathered
  why: Adults are chosen by present age, but the measure paired with each weight may date from when they were young
  model: adult_horse_condition
  intent_only: true
  source: https://github.com/wnl-icb-analytics/dbt-analytics/commit/eaf716225d2cf601a3de16d2ca9b4a6650f29750
- name: status_from_partial_source
  group: gathered
  why: The end of life is read from one source, not the combined status, so some ended ones stay active
  model: active_fleet_cars
  intent_only: true
  source: https://github.com/wnl-icb-analytics/dbt-analytics/commit/afb7823de0c25d9fe0e4278a416ece8a2c4ad0e9
- name: build_stamp_in_distinct
  group: gathered
  why: A build timestamp that differs between upstream models is in a DISTINCT, so those eligible twice get two rows
  model: household_grant_status
  source: https://github.com/wnl-icb-analytics/dbt-analytics/commit/2ca527d6493d4c017a44b98636886c3b09d1c7a9
- name: union_arm_repeated
  group: gathered
  why: Both arms of a UNION read the same column, so the second kind of link is missing
  model: commuter_home_or_work_district
  source: https://github.com/wnl-icb-analytics/dbt-analytics/commit/d4e210d4d3343131a009f660299964038f70d9f6
- name: derived_item_unpriced
  group: gathered
  why: A price list has no arm for an item priced through another, so that item has no price
  model: daily_timber_prices
  intent_only: true
  source: https://github.com/gnosischain/dbt-cerebro/commit/bfa0baad0a117631b173b62c63361043f30d4c7d
- name: join_window_narrower
  group: gathered
  why: An incremental run rebuilds the whole month but reads only three days of the joined table, so earlier rows lose their values
  model: pizza_order_couriers
  source: https://github.com/gnosischain/dbt-cerebro/commit/32addcba17d527b4bdffcfd1dabc1f52b7be68b4
- name: unknown_lacks_sector
  group: gathered
  why: Unlabelled rows get the name Unknown, but the second lookup on that name leaves their sector empty
  model: daily_merchant_spend
  source: https://github.com/gnosischain/dbt-cerebro/commit/7c55c8861faebd4060fe6c38aaa420d9101a3760
- name: patch_list_behind
  group: gathered
  model: fct_locker_app_events
  why: A CASE repairs known malformed version strings; a newer malformed string is not in it and passes through
  source: https://github.com/cal-itp/data-infra/commit/14e33f403198de7d34c0a5c97156292bc38c1ba2
- name: name_from_dead_column
  group: gathered
  model: fct_brigade_staffing
  why: The name is read from a source column that is not filled; the feed carries it in another column
  source: https://github.com/cal-itp/data-infra/commit/4ce7cfef28d33a9ce0fc4aaeae56868ebac92254
- name: not_equal_drops_unknown
  group: gathered
  model: office_entries
  why: Exclusions written with != and NOT LIKE also drop rows where the column is NULL
  source: https://github.com/dbt-labs/snowplow/commit/82178f70953d7629bc608b9e13f92998d6695d81
- name: wrong_value_slot
  group: gathered
  model: cab_trip_charges
  why: One attribute is read from a typed slot that the source never fills, so it is always NULL
  source: https://github.com/Velir/dbt-ga4/commit/ecdf5201f2ee32fdd81119af175f4deed5524ca8
- name: hash_key_too_coarse
  group: gathered
  model: arcade_actions_keyed
  why: A surrogate key of session, name and time repeats for different events sent in one batch
  source: https://github.com/Velir/dbt-ga4/commit/7d0320853478e9a397a692fc537990c2fd43cc20
- name: cleaned_one_of_pair
  group: gathered
  model: recipe_views_cleaned
  why: A tracking parameter is stripped from the page URL but not from the previous-page URL, so the two no longer match
  source: https://github.com/Velir/dbt-ga4/commit/7598e21c541215fc700094ed9c469f15496814f1
- name: blank_id_passes_filter
  group: gathered
  model: daily_machine_fees
  why: Rows with no machine come as NULL or as a blank; only NULL is filtered, so a blank machine gets its own totals
  source: https://github.com/stellar/stellar-dbt-public/commit/55de21957490250d0aff7d9e9d5a4492907a7bd0
- name: running_total_summed
  group: gathered
  model: daily_raffle_stats
  why: A cumulative balance is summed over the day as if it were an amount for each row
  source: https://github.com/stellar/stellar-dbt-public/commit/e54aa4d4952b472636dee396245f5db53dc4abb1
- name: midnight_state_for_day
  group: gathered
  model: daily_silo_stock
  why: A day is matched to the version valid at its first midnight, not at its end, so each change shows a day late
  source: https://github.com/stellar/stellar-dbt-public/commit/f10a438ebf673f447c6c2c95f6260b7f5c083d36
  intent_only: true
- name: cap_tested_before_scaling
  group: gathered
  model: slope_hazard_scores
  why: The cap is compared with the sum before it is scaled by ten, so it never applies and scores pass the maximum
  source: https://github.com/MIT-LCP/mimic-code/commit/7e4b7693ec7706ea8f5c105ebf505cf6cbd4ad80
- name: two_scores_swapped
  group: gathered
  model: cheese_rest_points
  why: The points of the last two bands are swapped against the published table
  source: https://github.com/MIT-LCP/mimic-code/commit/2f169cce7f22f413e7a0578a94773ba97f6b6a0c
  intent_only: true
- name: constant_stands_for_rise
  group: gathered
  model: river_alert_stages
  why: A rise test is replaced by a constant that holds only at the threshold, so rivers that were already high miss the top stage
  source: https://github.com/MIT-LCP/mimic-code/commit/6baf58d4a0598690c0892934a4acdb023e8ff488
  intent_only: true
- name: latest_saved_ties
  group: gathered
  model: kiln_gas_flow
  why: Two channels are merged and the last saved row kept; rows saved together tie, and the value is arbitrary
  source: https://github.com/MIT-LCP/mimic-code/commit/15ae2cfd16964274c8f8f1860ab1c6e77825afa4
- name: migration_takes_lapsed
  group: gathered
  model: veg_boxes_to_move
  why: A migration list lacks the active and paid conditions, so lapsed and trial rows are moved
  source: https://github.com/mitodl/ol-data-platform/commit/b5d3f590bad63956bce76a54f51916ce69d89a1d
  intent_only: true
- name: namesakes_merged
  group: gathered
  model: dim_tour_guides
  why: A dimension is deduplicated on name, so two people of one name become one row
  source: https://github.com/mitodl/ol-data-platform/commit/fd3d0977a3464620abf5db9b32525957791610db
- name: date_diff_reversed
  group: gathered
  model: pupil_progress
  why: The operands of date_diff are swapped, so every duration is negative
  source: https://github.com/mitodl/ol-data-platform/commit/b066df8db0db59784c8fc27e947175a8557b963f
- name: cutoff_moves_with_clock
  group: gathered
  model: spa_credits_to_carry
  why: A migration keeps credits not expired today, where a fixed cut-over date was meant, so rows drop out as time passes
  source: https://github.com/mitodl/ol-data-platform/commit/2177f58edef938f75abf93e74a95161d848c6411
  intent_only: true
- name: last_step_takes_all
  group: gathered
  model: van_home_garage_steps
  why: The last step of a waterfall excludes only matched pairs, not those already assigned, so they are assigned twice
  source: https://github.com/tuva-health/tuva/commit/bb86344ad0dc22292cfbd6b68f7d00e9bebcb90d
- name: person_in_both_arms
  group: gathered
  model: all_donors
  why: Two sources are stacked with UNION ALL; people in both get two rows
  source: https://github.com/tuva-health/tuva/commit/c3a3151b790d1fe19d779aa9a4eda5862281b312
- name: joined_to_itself
  group: gathered
  model: vet_visits_vs_benchmark
  why: In one arm both sides of the join condition name the same table, so each row meets every benchmark
  source: https://github.com/tuva-health/tuva/commit/d72bf3a74b42dee12006b9a7e5d15e6fcebeefb7
- name: feed_in_distinct
  group: gathered
  model: ports_in_use
  why: The feed name is part of a DISTINCT, so a place seen in two feeds has two rows in its dimension
  source: https://github.com/tuva-health/tuva/commit/6d8ee1be34102fa0a8b0a74a0098517237eab900
- name: calendar_year_not_loaded
  group: gathered
  model: plot_latest_letting
  why: The base set is the rows of the current calendar year, which the source has not rolled over to, so the model is empty
  source: https://github.com/ccao-data/data-architecture/commit/6a527bb2c781126d7e54b8a582e08e18f2af4f57
- name: neighbour_key_not_unique
  group: gathered
  model: field_soil_filled
  why: A self-join to the nearest neighbour uses a shortened id that a few rows share, which doubles their neighbours
  source: https://github.com/ccao-data/data-architecture/commit/c4fdff69b2aa4e8ab15fa50464d6772e03150dd0
- name: counted_after_dedupe
  group: gathered
  model: policy_summary
  why: Lines are counted after all but the first were removed, so the count is always 1 and the flag never true
  source: https://github.com/ccao-data/data-architecture/commit/bdbf827ad6a3d63248aeb2bd559570f35e625ad0
- name: stray_spellings_pass
  group: gathered
  model: fine_dispute_outcomes
  why: A free-text outcome is only lower-cased, so padded values and a synonym become extra categories
  source: https://github.com/ccao-data/data-architecture/commit/72961c4a517ce5258c5c879472eeae8ea2b4d881
- name: entry_label_as_category
  group: gathered
  model: advice_meetings_clean
  why: A data-entry label on real meetings is kept as a category of its own instead of Unknown
  source: https://github.com/wnl-icb-analytics/dbt-analytics/commit/53d8d3250ab6be17c863509af2437a997c3314eb
  intent_only: true
- name: percent_among_ratios
  group: gathered
  model: seed_germination
  why: Some ratios are recorded as percentages; they are taken as they are, marked invalid and never flagged as low
  source: https://github.com/wnl-icb-analytics/dbt-analytics/commit/705ec6daaf89e7064a002b2e8586d054c1a2beef
- name: parent_code_on_child
  group: gathered
  model: resident_work_status
  why: Codes about a parent are recorded on the child, and with no age limit children get that status
  source: https://github.com/wnl-icb-analytics/dbt-analytics/commit/977c584f8ede098c752f05ff660d99088848fc64
  intent_only: true
- name: placeholder_code_counts
  group: gathered
  model: smoke_alarm_checks
  why: A code group includes a heading code that is recorded without any result, and it counts as completed
  source: https://github.com/wnl-icb-analytics/dbt-analytics/commit/a3780927d2985cad89b7f70b8cb779715b40c3fc
  intent_only: true
- name: annualised_window_total
  group: gathered
  model: saver_yields
  why: The income of a whole window is annualised as if it were one day, so the rate is multiplied by the number of days
  source: https://github.com/gnosischain/dbt-cerebro/commit/27f11bba215a5f1bbedad736418241f244751c92
- name: total_at_other_grain
  group: gathered
  model: coach_lifetime_totals
  why: A headline total is summed from one value for each journey while the other reports sum every leg
  source: https://github.com/gnosischain/dbt-cerebro/commit/72ddd016375d2044dd86b4cbcf7281e5f5870522
  intent_only: true
- name: idle_ones_not_carried
  group: gathered
  model: learner_practice_days
  why: An incremental run makes daily rows only for those with a new event, so idle ones lose their zero rows and rolling totals
  source: https://github.com/gnosischain/dbt-cerebro/commit/c161e68d8e20dac60f9be48596a452a146ada641
- name: resent_under_new_ref
  group: gathered
  model: orchard_payouts
  why: The latest-version rule partitions on a reference that can change between versions, so some payouts survive twice
  source: https://github.com/cal-itp/data-infra/commit/2eff9b4627a3bf8d232a1fb80393c792a59d17f7
- name: stamps_drifted_apart
  group: gathered
  model: buoy_daily_endpoints
  why: Runs are joined by timestamp to a table that stopped sharing their timestamps, so all later days vanish
  source: https://github.com/cal-itp/data-infra/commit/24308b9e8be986b33be5d1bf09a045320dc450f7
- name: monitor_pings_kept
  group: gathered
  model: permit_portal_views
  why: Hits made by an uptime monitor are kept among real visits
  source: https://github.com/cal-itp/data-infra/commit/79161914d1c0bafc1e69b769b94fa84d1abd75ff
  intent_only: true
- name: list_unnested_repeats
  group: gathered
  model: fct_lift_faults
  why: A list that usually holds one item is unnested, so a report that names two appears twice
  source: https://github.com/cal-itp/data-infra/commit/fd71594f3a59cc7fa44e2a128a45b034cfd090a7
- name: second_edition_arrives
  group: gathered
  model: farm_plot_drought
  why: An open-ended year join assumed an index had one edition; with a second, late years match both and early years none
  source: https://github.com/ccao-data/data-architecture/commit/7f8d4d4531f552dbc062855117ea9a759089bd2d
- name: all_null_list_escapes
  group: gathered
  model: crate_class_mismatches
  why: A membership test against a list of only NULLs is NULL, so those mismatches are left out of the report
  source: https://github.com/ccao-data/data-architecture/commit/ca4244dd1af2c29abd09e31cf273ed07e6b45fcb
- name: unreviewed_never_flagged
  group: gathered
  model: marina_berth_kinds
  why: A flag requires != on a left-joined column, so it is false for every row with no match
  source: https://github.com/ccao-data/data-architecture/commit/ba9eadfed62f62f24dcbe73b8ccb903a14d6bae1
- name: denominator_goes_negative
  group: gathered
  model: depot_bay_pressure
  why: A denominator made by subtraction has no floor, so the ratio turns negative just where it should be highest
  source: https://github.com/duneanalytics/spellbook/commit/91dac121414fe46afdb47690ea5906871373dba5
- name: inline_list_lacks_entry
  group: gathered
  model: scrap_ticket_values
  why: A hand-written mapping lacks one code in use, so its rows get no price
  source: https://github.com/duneanalytics/spellbook/commit/42b2146d627170a6b44f3731a8b5590bba2d30ac
- name: target_predicate_too_tight
  group: gathered
  model: hall_hire_ledger
  why: The model re-emits old rows of a hire touched lately, but a predicate lets only recent target rows be replaced, so the old ones double
  source: https://github.com/duneanalytics/spellbook/commit/458433b88e9704338f718a6ef54c5f8586b19497
- name: numbered_after_fanout
  group: gathered
  model: relay_leg_costs
  why: A join used as a filter repeats rows before they are numbered, so the position match pairs fees with the wrong carrier
  source: https://github.com/duneanalytics/spellbook/commit/ad5c65bbbcc3d80f1c0f78c9173006af8d9f05c5
- name: json_key_lowercased
  group: gathered
  model: archive_box_reads
  why: Case-sensitive JSON keys were lower-cased, so the fields read as NULL
  source: https://github.com/get-select/dbt-snowflake-monitoring/commit/4fe2392c90223a4cf4d85ae5866aa975d71aed7b
- name: adjustment_rate_joins_too
  group: gathered
  model: campus_utility_spend
  why: The rate table holds an extra adjustment row on some days and the join takes both, so those sums double
  source: https://github.com/get-select/dbt-snowflake-monitoring/commit/7525b53b16058714b65a6204e741b17ecce13875
- name: rate_group_renamed
  group: gathered
  model: studio_render_spend
  why: A join filters on a category the price feed no longer uses for that meter, and coalesce turns the misses into zero spend
  source: https://github.com/get-select/dbt-snowflake-monitoring/commit/f2c62099aa896e1451942af70da59cd3c8eafa08
- name: replaced_rows_linger
  group: gathered
  model: camp_booking_cabins
  why: The source keeps replaced rows under other ids and the model keeps them all, so a booking has two cabins
  source: https://github.com/mitodl/ol-data-platform/commit/6c573bc855c30aa4fe321226df978acd3ce506e0
- name: erased_accounts_carried
  group: gathered
  model: spa_vouchers_to_move
  why: Erased accounts keep a stand-in address, pass the not-null filter and are carried over
  source: https://github.com/mitodl/ol-data-platform/commit/1e61629ca53911593de7095d005c503caf92810c
  intent_only: true
- name: old_versions_join_too
  group: gathered
  model: guided_walk_roster
  why: A versioned dimension is joined without keeping only its current rows, so sign-ups for edited walks repeat
  source: https://github.com/mitodl/ol-data-platform/commit/fab10f0ebdf9d12879d09d3a3cd38cafed29a102
- name: name_spelled_otherwise
  group: gathered
  model: diving_cards_to_print
  why: A lookup depends on a person's name that two systems spell differently, leaving the id blank with no fallback
  source: https://github.com/mitodl/ol-data-platform/commit/6f804d690ad70b0da6b911e4da7f6948427a1870
- name: default_ignores_age
  group: gathered
  model: bus_pass_schemes
  why: When both codes are missing everyone gets the senior scheme, whatever their age
  source: https://github.com/tuva-health/tuva/commit/8ee7073e552488ef00da3bfb006b2cfa9fa2a5f6
  intent_only: true
- name: code_in_wrong_group
  group: gathered
  model: guild_pension_tables
  why: One code is listed with the group that skips the age test, so its younger members get the wrong table
  source: https://github.com/tuva-health/tuva/commit/64a9aff4febf54e405b4c91d681b4dedb96a38b7
  intent_only: true
- name: min_of_digits_as_text
  group: gathered
  model: bridge_top_priorities
  why: MIN is taken over numbers stored as text, so 11 comes before 2
  source: https://github.com/tuva-health/tuva/commit/13eb34b0dcdfc2cddacffc0879f5d935cc71bb9d
- name: null_wins_first_step
  group: gathered
  model: pet_usual_vets
  why: Visits with no vet count in the first assignment step, so some pets are assigned to NULL and never reach the second
  source: https://github.com/tuva-health/tuva/commit/01d3a2484c55832bc316b14d712330aae3ccaf9c
- name: weaker_source_overrules
  group: gathered
  model: pupil_current_schools
  why: The newest record wins even when it comes from a secondary source and contradicts the authoritative roll
  source: https://github.com/wnl-icb-analytics/dbt-analytics/commit/787b1441c5c265370f7196a03310ef99f363c8a3
  intent_only: true
- name: name_and_region_disagree
  group: gathered
  model: choir_monthly_members
  why: A branch comes from one table and its region from another that can name a different branch, so rows contradict themselves
  source: https://github.com/wnl-icb-analytics/dbt-analytics/commit/54e005e84fb88a5afd079368c47783fb2b6ead4f
- name: prefix_missing_in_arm
  group: gathered
  model: pub_keg_balances
  why: One source writes the key without its prefix, so two arms of a union match nothing and transfers never move a balance
  source: https://github.com/gnosischain/dbt-cerebro/commit/acb735e24aa25a3a5d80b4bd480841e998edea8d
- name: principal_counted_as_gain
  group: gathered
  model: savings_club_returns
  why: Payouts include returned principal, and the whole of them is reported as earnings
  source: https://github.com/gnosischain/dbt-cerebro/commit/6d1fb85a4a9d51adc4e04e7d0e18f7d62a9fe2e1
  intent_only: true
- name: empty_sum_nulls_flag
  group: gathered
  model: scaffold_site_status
  why: A filtered sum is NULL where no such event exists, so sites that returned nothing are shown as inactive
  source: https://github.com/gnosischain/dbt-cerebro/commit/f1518e239fe133927eecef805728401336fc12d2
- name: joined_on_old_rank
  group: gathered
  model: regatta_final_ratings
  why: After re-ranking, ratings are looked up by the new rank in the table of old ranks, so crews get another crew's rating
  source: https://github.com/matsonj/nba-monte-carlo/commit/7f54b767c205a17ad7051e5677770a5e4d839541
- name: jinja_compares_column_name
  group: gathered
  model: piano_tuning_bills
  why: A row-level condition is written in Jinja, which compares the column's name and not its value, so the exception never applies
  source: https://github.com/matsonj/nba-monte-carlo/commit/38fe69754acaf98e3f6c4b37fbb09adef8d8a200
- name: unplaced_rows_filtered
  group: gathered
  model: festival_programme
  why: A <> filter meant for placeholder rows also removes the rows whose value is NULL
  source: https://github.com/matsonj/nba-monte-carlo/commit/a0ec96ff4ed285bda5953a925bbfa713672b1579
- name: no_record_given_real_code
  group: gathered
  model: camp_daily_roll
  why: A day with no mark means present, but it is given a code that the source uses for a kind of absence
  source: https://github.com/TEAMSchools/teamster/commit/4c2022be7f295e75eb0ef9f5e60ca7ef0837661e
  intent_only: true
- name: stay_matches_itself
  group: gathered
  model: kennel_care_days
  why: A self-join that finds same-day transfers lets a one-day stay match itself, so it is trimmed to nothing
  source: https://github.com/TEAMSchools/teamster/commit/8b70387c7ddd344b3172f33d1f8ac3800dbebd27
- name: site_id_from_other_scheme
  group: gathered
  model: apprentice_terms_all
  why: A left join compares the group-wide site code with the local site id, so it never matches and one arm has no mentor group
  source: https://github.com/TEAMSchools/teamster/commit/ba91ab136e9d17f05773f2afbcff35eaab887f37
- name: distinct_leaves_restated_days
  group: gathered
  model: meshnet_daily_metrics
  why: Overlapping exports repeat each day; DISTINCT removes exact copies but keeps days whose figures differ between exports
  source: https://github.com/Artemis-xyz/dbt/commit/4594550325710dcaec32704f9aa26ba3475dabda
- name: late_stream_nulls_total
  group: gathered
  model: tollway_metrics
  why: A total adds a left-joined stream that began later, so it is NULL for every earlier day
  source: https://github.com/Artemis-xyz/dbt/commit/5a99b74125bdc1621e8cf1f565d70c3d3831fedd
- name: payload_key_variant_missed
  group: gathered
  model: voucher_transfers
  why: The amount is a COALESCE over payload keys ending in 0; one issuer uses another key, so all its transfers are 0
  source: https://github.com/Artemis-xyz/dbt/commit/ca14d670d5b88433dafeab9f758fb802d5b900f2
- name: negative_quotes_joined
  group: gathered
  model: barter_swap_values
  why: The price feed holds a few negative prices and the join takes them, giving negative volumes
  source: https://github.com/Artemis-xyz/dbt/commit/432b59335fbc075c410eb051a2fb0c00b50348fb
- name: net_rate_omits_one_outflow
  group: gathered
  model: bakery_sell_through
  why: Stock is pulled out through two channels and the net rate deducts only one
  source: https://github.com/CebrailEVS/dbt_transform/commit/2dd7ea6e7f6ae5c04e976d0c2fe1557550cd6740
  intent_only: true
- name: statuses_never_coincide
  group: gathered
  model: boiler_service_overview
  why: A bucket needs a closed job on an accepted request, but closing a job also closes its request, so the bucket is always empty
  source: https://github.com/CebrailEVS/dbt_transform/commit/0e2230f8e997ad3d511be6213dac32b01d01e25a
- name: union_arms_overlap
  group: gathered
  model: dispenser_consumption
  why: One class of machine is counted from refills, but the telemetry arm does not exclude it, so its use counts twice
  source: https://github.com/CebrailEVS/dbt_transform/commit/f142d13ba53180e8a1277a8277cfb939345c78f6
- name: one_absurd_source_row
  group: gathered
  model: crate_despatch_lines
  why: One source line holds an absurd value and is carried into the report (the commit does not say which field; rebuilt as the quantity)
  source: https://github.com/nixent/brandalley-dbt/commit/5341594a8c63e118d90d46bd70fc799d16d520b9
- name: deleted_products_in_spine
  group: gathered
  model: linen_sales_cover
  why: The product-by-day base includes deleted products, so a re-created SKU shows its sales twice
  source: https://github.com/nixent/brandalley-dbt/commit/9da27be1be70a4c5aeafa185b4ad13482c2562a8
- name: iso_week_with_calendar_year
  group: gathered
  model: trading_day_comparisons
  why: Days are matched to last year on calendar year and ISO week, and a week number that occurs at both ends of a year matches twice
  source: https://github.com/nixent/brandalley-dbt/commit/7e86165a2f4002515d3d92ea705be75c2546cbda
- name: log_keyed_on_parent_id
  group: gathered
  model: shelf_audit_entries
  why: An audit log is deduplicated and merged on the stock item id, not its own id, so one entry per item survives
  source: https://github.com/nixent/brandalley-dbt/commit/ba4536a97d59f4eed97ae4ff5e3c9b8c5cdd6822
- name: new_users_get_null_number
  group: gathered
  model: recipe_visits_numbered
  why: An incremental run adds each user's earlier count from a left join, which is NULL for new users
  source: https://github.com/dbt-labs/segment/commit/5090c6183cfb6fe091222ff3be0d80d4cd932ad0
- name: or_makes_filter_true
  group: gathered
  model: weir_stuck_gauges
  why: '"Not zero OR not null" holds for every reading, so gauges that read zero are reported as stuck'
  source: https://github.com/cagov/caldata-mdsa-caltrans-pems/commit/1b930351f2883b0e7a3f95ef8022e3aea9d6b98e
- name: rank_ties_repeat_rows
  group: gathered
  model: footbridge_year_summary
  why: The nth-highest hour is picked with RANK, so tied hours repeat the yearly row or leave the rank unfilled
  source: https://github.com/cagov/caldata-mdsa-caltrans-pems/commit/599ef59469a0b9fc67eccbb9366de95d1f59b1b0
- name: share_divided_by_itself
  group: gathered
  model: bus_lane_shares
  why: One of three like ratios divides a sum by itself, so it is always 100
  source: https://github.com/cagov/caldata-mdsa-caltrans-pems/commit/5f147683fb92fad0ee55681ea7fd29c68ed2c553
- name: all_refunds_called_quality
  group: gathered
  model: stall_charges
  why: Every refund invoice is reported as a quality refund, whatever the order's refund reason
  source: https://github.com/david-but-its-daweed/dbt-spark-models/commit/e1a4d4699516c6e4b5a38dda468693a21643aacd
  intent_only: true
- name: null_group_takes_a_share
  group: gathered
  model: herbal_card_fees_by_parcel
  why: Order-level rows with no parcel form a NULL group that takes part of a fee meant to be split among parcels
  source: https://github.com/david-but-its-daweed/dbt-spark-models/commit/47ef42bb3d3d86829ebba674bfd44b0afaf76e02
- name: not_in_drops_null_widget
  group: gathered
  model: seedshop_search_funnel
  why: NOT IN on a nullable column drops the events with no widget, so their conversions are lost
  source: https://github.com/david-but-its-daweed/dbt-spark-models/commit/3e78ffedf80057ca5d9996e4ec24313a2dd69c92
- name: join_demands_same_screen
  group: gathered
  model: vinyl_tip_funnel
  why: Basket additions are tied to a recommendation only when screen and widget match, but most are made from the opened page
  source: https://github.com/david-but-its-daweed/dbt-spark-models/commit/515f9683811f0c25e96465f437a019b6fe19efbb
- name: impressions_counted_by_page
  group: gathered
  model: podcast_episode_stats
  why: Impressions count distinct page views while plays count rows, so several loads on one page view inflate the play rate
  source: https://github.com/snowplow/dbt-snowplow-media-player/commit/9cc84846c647e603f12a633449bf80969a002f83
- name: empty_target_never_fills
  group: gathered
  model: tutorial_clip_stats
  why: The first run leaves the table empty, so the watermark is NULL and no later run adds a row
  source: https://github.com/snowplow/dbt-snowplow-media-player/commit/f36376a11500060bf7cad41929afc262094cdbd3
- name: concat_for_coalesce
  group: gathered
  model: yoga_watch_time
  why: The two sides' keys of a full join are concatenated instead of coalesced, so matched keys are doubled strings
  source: https://github.com/openedx/aspects-dbt/commit/0271c6ef863c675c27c36fc446ad520bca348095
- name: name_from_optional_side
  group: gathered
  model: forum_user_directory
  why: The user name is read from the optional side of a left join though the base table has it, so it is missing for unmatched users
  source: https://github.com/openedx/aspects-dbt/commit/e6c234459124776cd32afae9b86dbb5e050b640d
- name: window_narrowed_to_today
  group: gathered
  model: tackle_sales_live
  why: A rewrite cut a live view from the last four days to today, though its readers also show yesterday
  source: https://github.com/trinityBI-HQ/dbt_ammodepot/commit/374b3fc63b79130563766a2ea2bd1d11b41a5d7f
  intent_only: true
- name: local_time_treated_as_utc
  group: gathered
  model: camping_sales
  why: A zone-aware time is first flattened to the warehouse's own zone and then converted as if it were UTC, shifting it by hours
  source: https://github.com/trinityBI-HQ/dbt_ammodepot/commit/ad4ed72d98d95ee643f6ce123bb5ac3392980713
- name: allocated_wrongly_deducted
  group: gathered
  model: spares_inventory
  why: Available stock also deducts allocated units, which the business counts as available
  source: https://github.com/trinityBI-HQ/dbt_ammodepot/commit/5ce84d595b1291b9f05e76eecd33ffd974da1d8c
  intent_only: true
- name: lag_for_next_date
  group: gathered
  model: shelter_donor_days
  why: The next gift date is taken with LAG, so each period after a donor's first ends before it starts and drops out
  source: https://github.com/bsd/dbt-arc-functions/commit/09417c015ea7094d8b0efbdb43adb380ef974922
- name: rank_one_per_type_now
  group: gathered
  model: driving_pupil_roster
  why: A joined table gained a test type in its grain, so rank = 1 no longer gives one row per person
  source: https://github.com/TEAMSchools/teamster/commit/a0ef1218827f15a2a76fbf7f51bc1e5fb6bb9038
- name: default_label_on_empty_slot
  group: gathered
  model: scout_contact_export
  why: A phone type defaults to "Mobile" even where the slot holds no number
  source: https://github.com/TEAMSchools/teamster/commit/696af001034d6a6f44494d77b41582a149bc8651
- name: price_source_lacks_asset
  group: gathered
  model: loyalty_incentive_costs
  why: Rewards are priced from a feed that does not cover them all, so the sum leaves some out (the gap is inferred from the fix)
  source: https://github.com/Artemis-xyz/dbt/commit/5f0441c215c250fae3d762b9bc97939e838da035
- name: address_case_differs
  group: gathered
  model: vault_gold_totals
  why: Some addresses are in mixed case on one side of a join, and a filter on the joined table then drops those holdings
  source: https://github.com/Artemis-xyz/dbt/commit/2739f3324ace9687735f5df0dd2a5c43f81d8844
- name: scaled_down_twice
  group: gathered
  model: sprintnet_transactions
  why: Tips are already in whole units but are divided by 1e9 like the fee beside them
  source: https://github.com/Artemis-xyz/dbt/commit/a3d03a2acd46ac6438d7f87c27b41e6cd9eff1a4
- name: flag_in_other_languages
  group: gathered
  model: fieldcrew_users
  why: A yes/no field arrives in each user's language and only one word for yes is matched, so some inactive users count as active
  source: https://github.com/CebrailEVS/dbt_transform/commit/418a64a552f343acb6d150f70c20cab4efa23e35
- name: ownerless_rows_form_a_client
  group: gathered
  model: laundry_main_contracts
  why: Contracts with no client share one NULL partition, so the one-per-client table gains a row for nobody
  source: https://github.com/CebrailEVS/dbt_transform/commit/5cd9d8bd44357436e2647ad31a2e4380dc894d70
- name: second_id_splits_sku
  group: gathered
  model: hardware_stock_profile
  why: A few SKUs have two warehouse ids and the id is in the GROUP BY, so their stock is split over two rows
  source: https://github.com/nixent/brandalley-dbt/commit/63c61dd0b490182c139e0c22bf0f91c47f92433e
- name: outlet_arm_before_own_brand
  group: gathered
  model: knitwear_order_lines
  why: The outlet arm of a CASE comes before the own-brand arm, and warehouse units use the ordered rather than the invoiced quantity
  source: https://github.com/nixent/brandalley-dbt/commit/c963349ebc4eb451047c027204a754cf5a137cdf
  intent_only: true
- name: running_sum_ties_on_day
  group: gathered
  model: cellar_stock_age
  why: A running sum ordered by date gives same-day receipts the same total, so stock is shared out among them wrongly
  source: https://github.com/nixent/brandalley-dbt/commit/22ee9ecc66300bcf900fb163aae12be5e7d7cd27
- name: one_route_numbered_backwards
  group: gathered
  model: ringroad_slowdowns
  why: The next station is found by distance marker, but on some routes the markers run the other way
  source: https://github.com/cagov/caldata-mdsa-caltrans-pems/commit/6f712ad36ad4fae5a9a88587ed0b81c59f52647c
  intent_only: true
- name: pairs_not_tied_to_date
  group: gathered
  model: rainfall_pair_fits
  why: Neighbour pairs are listed once per evaluation date but joined without the date, so pairs repeat and apply on dates when they were not valid
  source: https://github.com/cagov/caldata-mdsa-caltrans-pems/commit/48e9b68de401d160ee2286cfdae46bcec902b0d3
- name: every_link_called_email
  group: gathered
  model: petfood_email_funnel
  why: An event that fires on any outside link is taken to mean an email click, so other channels count as email
  source: https://github.com/david-but-its-daweed/dbt-spark-models/commit/f01d17ba11b5f2267ca298e89c8f4b678a366dfc
- name: search_needs_query_text
  group: gathered
  model: artshop_search_conversion
  why: A request counts as a search only if it has query text, so searches without any are reported as catalogue browsing
  source: https://github.com/david-but-its-daweed/dbt-spark-models/commit/d2d00f9f4530e8ec4f5afe028474df5bc49e6ee6
  intent_only: true
- name: purchase_sent_again
  group: gathered
  model: teashop_shop_events
  why: Events are deduplicated by event id only, so a purchase that the page sent twice under new ids counts twice
  source: https://github.com/snowplow/dbt-snowplow-ecommerce/commit/78c5f4bd861053e50bd518d014dc3011d9221d62
- name: last_copy_kept
  group: gathered
  model: bikeshop_events
  why: Of an event collected more than once the last copy is kept, not the first, so it carries the time of the resend
  source: https://github.com/snowplow/dbt-snowplow-ecommerce/commit/a0449dab8c5c9e031653c0147412047beef811d2
  intent_only: true
- name: label_from_span_not_segment
  group: gathered
  model: cookery_watched_segments
  why: After a span is cut into five-second segments, each segment's label is built from the span's start
  source: https://github.com/openedx/aspects-dbt/commit/f33a6ee3fbf669362a78f087f8d5dd3f93f77ea5
- name: unbooked_cost_is_zero
  group: gathered
  model: hamper_margins
  why: A kit's cost sums booked costs that are 0 for some orders, with no fallback to the average cost
  source: https://github.com/trinityBI-HQ/dbt_ammodepot/commit/4fb2053baafe97148b9532415c10c88a44437161
- name: code_set_too_narrow
  group: gathered
  model: eye_examinations
  why: Examinations are picked by a narrow code set of risk grades, not the full examination set, so nearly all are missed
  source: https://github.com/wnl-icb-analytics/dbt-analytics/commit/4ccf614636a0c03ddd67f91cb10889504a55f1a5
  intent_only: true
- name: newest_beats_current
  group: gathered
  model: dental_person_months
  why: Among overlapping registrations the latest start wins over the current one, so people are put at the wrong practice
  source: https://github.com/wnl-icb-analytics/dbt-analytics/commit/2a4a516bce84d8e67b97c0315f25ae4d3b8cc978
  intent_only: true
- name: trailing_space_in_code
  group: gathered
  model: patient_languages
  why: Some codes end in a space, so they miss the lookup
  source: https://github.com/wnl-icb-analytics/dbt-analytics/commit/5920624485438309bf1d263701592816e1a25243
- name: invalid_people_kept
  group: gathered
  model: recall_dashboard
  why: A left join keeps people whom the demographics table rejects, so they appear with no age band or practice
  source: https://github.com/wnl-icb-analytics/dbt-analytics/commit/6689fe8aa8961baa31261d50383cfd791a763268
- name: gate_applied_to_all_rules
  group: gathered
  model: renal_priority_group
  why: A prerequisite that belongs to one rule is checked first for everyone, so people who meet an independent rule are excluded
  source: https://github.com/wnl-icb-analytics/dbt-analytics/commit/5eda6d190ddd749d21e1ab2100d2f62885dbcd63
  intent_only: true
- name: corrected_period_kept_twice
  group: gathered
  model: tenant_addresses
  why: The source holds a second row for some periods with the same end date, and both are kept
  source: https://github.com/wnl-icb-analytics/dbt-analytics/commit/2ef56849a2fd24e7bb426eac999e9a5288c33bf4
- name: sibling_table_joined
  group: gathered
  model: vet_practitioner_imaging
  why: A model of practitioner claims joins the facility-claim list of its sibling, so it holds the wrong claims
  source: https://github.com/tuva-health/tuva/commit/1484a834471d52c76cc4e8963a7c53cbeabe5f39
- name: name_in_group_by_splits_stay
  group: gathered
  model: rehab_stay_summary
  why: A step meant to give one facility per stay also groups by the facility name, so stays billed by two facilities double
  source: https://github.com/tuva-health/tuva/commit/3a6dff465a174767fd3a97c742d6b57eb3eb66e7
- name: union_columns_rotated
  group: gathered
  model: homecare_exclusions
  why: Two arms of a UNION ALL list three date columns in different orders, so one arm's dates land in the wrong columns
  source: https://github.com/tuva-health/tuva/commit/575a1426500373ecc23bf62ee787caa739b5d72d
- name: neighbour_column_cast
  group: gathered
  model: physio_visits
  why: In a list of casts the code-system column is filled from the code column beside it
  source: https://github.com/tuva-health/tuva/commit/ba17a66bca1b9046e6e7cc2902aa6091e0fd0779
- name: retired_title_not_folded
  group: gathered
  model: diploma_pass_transfers
  why: Titles are normalised before a lookup, but one programme's retired title is not, so its rows find no programme
  source: https://github.com/mitodl/ol-data-platform/commit/875c6b2db6806279a48eef706ae10b2ad3c423e4
- name: runs_without_course_dropped
  group: gathered
  model: workshop_booking_report
  why: Some runs have no course, and an inner join to courses drops their enrolments
  source: https://github.com/mitodl/ol-data-platform/commit/0f81dae65406584e384075f51742ff48346dbf82
- name: two_open_spells_same_start
  group: gathered
  model: choir_membership_spells
  why: The source lets one person hold two spells with the same start under different ids; both are kept and counted
  source: https://github.com/TEAMSchools/teamster/commit/bbcbdc3f9b0608a56c3ad65fdebb27453a1079f3
- name: watermark_points_backwards
  group: gathered
  model: pit_trades
  why: The incremental filter takes rows at or before the watermark instead of after it, so new rows never arrive
  source: https://github.com/Artemis-xyz/dbt/commit/16504fe219e77b19fd3a62da7d810681b7c0947f
- name: prefix_added_twice
  group: gathered
  model: ledgerline_transactions
  why: A prefix is glued onto a key that already has it, so the left join to fees matches nothing
  source: https://github.com/Artemis-xyz/dbt/commit/3233b9a398d6de923ba6e627387a52b9a389cc71
- name: cancelled_tasks_counted
  group: gathered
  model: cooler_refills_by_visit
  why: Refill tasks that were cancelled or faulted are summed as if they had happened
  source: https://github.com/CebrailEVS/dbt_transform/commit/aea7ebd09fbee1fda23c59792129ac64b428ec0d
- name: dedupe_key_has_mutable_owner
  group: gathered
  model: rep_activities_clean
  why: The latest-row rule partitions by id plus owner and kind, so a reassigned activity survives once per owner
  source: https://github.com/CebrailEVS/dbt_transform/commit/c579d8253b219718886ae42f0fa0a4b6b36803e1
- name: spine_ends_last_year
  group: gathered
  model: florist_daily_goals
  why: The date spine has a fixed end, so the new year's targets are dropped
  source: https://github.com/nixent/brandalley-dbt/commit/45b45d7f48a91a8d8555f9994ae17c4d99810bed
- name: left_to_ship_goes_negative
  group: gathered
  model: toyshop_order_lines
  why: Quantity to ship subtracts both shipped and refunded from ordered, so returns go negative and unpaid lines count
  source: https://github.com/nixent/brandalley-dbt/commit/94048c96a4be80ec267150d0bac3d12085606dd1
- name: distinct_location_not_unique
  group: gathered
  model: cycleway_delay_map
  why: A station's location comes from DISTINCT over its sensors, and a few stations have two, so their rows double
  source: https://github.com/cagov/caldata-mdsa-caltrans-pems/commit/57fee8d8c524d34af8633d5a3cbb11195ceaeeb8
- name: cost_added_for_want_of_brackets
  group: gathered
  model: resale_profit_and_loss
  why: Profit is written as revenue - fee + cost with no brackets, so one cost is added
  source: https://github.com/david-but-its-daweed/dbt-spark-models/commit/36b991fc7458e875e4008877275c8d4d3cf65486
- name: zero_fee_rule_too_wide
  group: gathered
  model: ticketing_provider_recon
  why: Payments with a zero fee are left out of the billable totals for every method, though the rule holds only for cards
  source: https://github.com/david-but-its-daweed/dbt-spark-models/commit/d3d308d8193fc47abda2483835cbb55a85323f8d
  intent_only: true
- name: like_wildcards_in_regex
  group: gathered
  model: museum_page_views
  why: A bot filter keeps LIKE's % signs inside a regular expression, so it removes nothing
  source: https://github.com/snowplow/dbt-snowplow-web/commit/bef2806252ff0154b1f91f8e3f1cbe8fd600b0a7
- name: latest_event_has_no_score
  group: gathered
  model: firstaid_latest_scores
  why: The latest event wins, but a "passed" event carries a score of 0, so those who pass show 0
  source: https://github.com/openedx/aspects-dbt/commit/606029fc3169de2c141f422b49c83f5e33f6f062
- name: range_ends_before_start
  group: gathered
  model: lecture_seconds_watched
  why: A play is paired with the next stop even when the viewer jumped back, so negative lengths are summed
  source: https://github.com/openedx/aspects-dbt/commit/9e6acd3547bc009a2b735666a6d30e29962917ce
- name: cost_feed_stopped
  group: gathered
  model: pottery_sales_freight
  why: The feed that links orders to freight stopped on a date, so freight cost is NULL for all later sales
  source: https://github.com/trinityBI-HQ/dbt_ammodepot/commit/9b665d284a169c8898780b954b8c22136f9d2f06
- name: second_source_has_no_project
  group: gathered
  model: studio_invoice_facts
  why: An inner join to projects drops every invoice from the system that has no projects
  source: https://github.com/rittmananalytics/ra_data_warehouse/commit/601360feafc8114228565f0f8195ba016b109198
- name: parent_has_no_self_row
  group: gathered
  model: library_locations
  why: A child-to-parent sheet has no rows for the parents, so a parent's own record gets no parent name
  source: https://github.com/TEAMSchools/teamster/commit/490f81e214baefd1a9dbfe32bf7beed0ab486efa
  intent_only: true
- name: running_counter_reset
  group: gathered
  model: incinerator_daily
  why: A cumulative counter in the source drops once, and the model passes on the fallen total and a zero for that day
  source: https://github.com/Artemis-xyz/dbt/commit/2298293209abe445e92d2da1888f0cfff4f9a404
- name: finished_state_unmapped
  group: gathered
  model: glazing_jobs
  why: One finished state is missing from the list that maps to "validated", so those jobs fall to the ELSE
  source: https://github.com/CebrailEVS/dbt_transform/commit/214feccb1cbae0c049d6a42138d34782b5450518
- name: joined_on_internal_id
  group: gathered
  model: bookshop_shipment_facts
  why: The warehouse stores the public shipment number but is joined on the internal id, so a flag is always false
  source: https://github.com/nixent/brandalley-dbt/commit/ca93a5e9091cb08c584d57eb2390409a057ca178
- name: parameter_name_quoted_twice
  group: gathered
  model: surfshop_page_views
  why: A URL parameter's name is passed with quotes of its own, so it is never found and the click id is always NULL
  source: https://github.com/dbt-labs/segment/commit/f78a569d06902c1c479ef768f6587c790f324f3d
- name: between_takes_both_versions
  group: gathered
  model: parking_meter_health
  why: Days are joined to versions with an inclusive BETWEEN, so the day of a change matches the old and the new version
  source: https://github.com/cagov/caldata-mdsa-caltrans-pems/commit/bf97a5dbb1ccca4e041c4a929dd1162eb562b6c5
- name: nominal_discount_averaged
  group: gathered
  model: optician_feed_discounts
  why: Discount figures use a stored percentage that differs from the one the two prices give
  source: https://github.com/david-but-its-daweed/dbt-spark-models/commit/e445e5f9e9adb7a7bebcddc0d5fda8af48f71b8c
  intent_only: true
- name: first_second_skipped
  group: gathered
  model: signlang_seconds
  why: The range of watched seconds starts one after the play position, so the second at which play resumed is left out
  source: https://github.com/openedx/aspects-dbt/commit/a89b18bc377a9affc9dfb680a8684f92b7e74d3d
  intent_only: true
- name: lifetime_count_over_everyone
  group: gathered
  model: wildlife_donors_by_gift_count
  why: Lifetime gifts are a running sum over all donors, not each donor, so nearly everyone lands in the top band
  source: https://github.com/bsd/dbt-arc-functions/commit/a33a20cfad54cefe68761830227a72f9713842bf
- name: children_in_adult_cohort
  group: gathered
  model: careplan_cohort
  why: A programme for adults has no age filter, so children are included
  source: https://github.com/wnl-icb-analytics/dbt-analytics/commit/df39503728a909a04bdf12b801d31dcada35fa78
  intent_only: true
- name: plus_for_comma
  group: gathered
  model: ward_high_risk_people
  why: A plus sign in place of a comma adds one flag to the total twice, and the total also takes flags that are not high-risk
  source: https://github.com/wnl-icb-analytics/dbt-analytics/commit/bcfb7e88a80fe6648951fa6d6d11e06533b84a13
- name: combination_absent_from_lookup
  group: gathered
  model: pension_base_weights
  why: The factor table lists older people only under "age", so older members who entered through disability match nothing and get no factor
  source: https://github.com/tuva-health/tuva/commit/229bff90f92fe9cb8dae23a7d4ef49d3da97be9e
- name: null_part_voids_key
  group: gathered
  model: gym_cover_keyed
  why: A key is made with || from columns that can be NULL, so the whole key is NULL for those rows
  source: https://github.com/tuva-health/tuva/commit/bd220669c3c1ee69c0f84355f3c380dde2b4c6e4
- name: version_flag_read_as_running
  group: gathered
  model: evening_signup_report
  why: The dimension's is_current marks the latest version of a row, but it is reported as "the run is under way", so it is always true
  source: https://github.com/mitodl/ol-data-platform/commit/863c9264a0eb4fde23569aac62b5693f7d95dbf4
- name: no_update_stamp_on_one_source
  group: gathered
  model: chess_signups
  why: One platform has no update time, so the watermark falls back to creation and its later status changes are missed
  source: https://github.com/mitodl/ol-data-platform/commit/6d20ede0b14e282f57ad6b69d0c6d957fe00d484
- name: realtyhub_channel_tag
  group: gathered
  model: realtyhub_agents_combined
  why: The channel tag follows which feed a code came from, but partner agents (codes starting with U) are also set up in the house system and are tagged as house agents.
  source: https://github.com/pascalhoule/fhg-dbt/commit/5c56651b904cac1b4fb8e7622c78fc72a991e0d7
  intent_only: true
- name: teskin_recency_from_load_time
  group: gathered
  model: teskin_lead_feed
  why: The recency window uses created and updated columns that are really load times; the vendor resends its whole file, so dormant listings all count as recent
  source: https://github.com/thegoodparty/gp-data-platform/commit/18eb28de5c30a3389ea0c936ef1778cca82c2a86
- name: prizepot_wrong_source
  group: gathered
  model: prizepot_total_contest_sales_shared
  why: The shared sales view selects from the neighbouring points table.
  source: https://github.com/pascalhoule/fhg-dbt/commit/85bd4a192e37d643706a68c6fc5da14a9798db81
- name: zimmet_lower_against_capitals
  group: gathered
  model: zimmet_grower_payouts
  why: A lower-cased status is compared with a list in which three of four values have capitals, so paid rows are shown as pending
  source: https://github.com/wowzi-all-devs/wowzi_etl_dbt/commit/539cafe8c259d33587e4e675c06b7f63a30c87b9
- name: wexlow_join_case_mismatch
  group: gathered
  model: wexlow_turbine_returns_hourly
  why: One of two joins compares a hex id with its case, and the sources spell it differently, so bonuses are all zero
  source: https://github.com/Synthetixio/data/commit/3d45401f88868e0fa0cb2680a40cdbd7a8ae3be7
- name: jubrant_snapshot_taken_again
  group: gathered
  model: jubrant_monthly_document_lines
  why: The guard against snapshotting a month twice uses >=, so a second run in the month appends the whole snapshot again.
  source: https://github.com/gabriellegall/dbt_netsuite/commit/9fbc44a4679a75ce427352c3f44f2258d4c9991b
- name: forecourt_badge_roles
  group: gathered
  model: forecourt_badge_scans
  why: A badge holds either a short staff number or a role word, told apart by length > 7; seven-letter roles are looked up as numbers and come out NULL.
  source: https://github.com/DalgoT4D/dbt_shri/commit/db5e99de2c122a08faddee5254ac3b372cd7667a
- name: vosper_mutable_hash_in_key
  group: gathered
  model: vosper_contacts_with_orgs
  why: The incremental key includes a hash of fields that change, so a contact that gains an organisation keeps its old row beside the new one
  source: https://github.com/thegoodparty/gp-data-platform/commit/cef3277c8a9afb6de3d5de0d0ebe7e63fd37ad20
- name: curlewfen_habitat_area
  group: gathered
  model: curlewfen_parish_habitats
  why: A decimal area is safe-cast to an integer while its parts stay decimal, so the total is wrong (DuckDB rounds it; BigQuery gives NULL).
  source: https://github.com/basedosdados/queries-basedosdados/commit/93876116187d7c69fb1e3e27b554d91b2625e231
- name: hallorn_every_sync_kept
  group: gathered
  model: hallorn_account_list
  why: The loader appends a full copy of the table each day and the model reads every copy, so accounts repeat and removed ones remain.
  source: https://github.com/giancarlo95/levity-dbt/commit/8e8ccee4ec4c0032071e54685b2596eca134926a
- name: cometwatch_campaign_year
  group: gathered
  model: cometwatch_dim_signups
  why: The 2024 campaign's year is taken from each contact's last form submission, so those who submitted again later are put in another year.
  source: https://github.com/code-dot-org/analytics/commit/51ce7f3d0c35e1d8dfc1216074842174121819d4
- name: amphorix_excise_rates
  group: gathered
  model: amphorix_line_excise
  why: A rate deleted and inserted again under a new id leaves its old snapshot row open, so later lines match two rates and repeat.
  source: https://github.com/3DHubs/dbt-core-network/commit/1c139a93c004f73d90fc962e2f551f0bde9608b0
- name: skeldon_churn_needs_zero_day
  group: gathered
  model: skeldon_studios
  why: The churn date is the day revenue drops to zero, but an account that closes has no row after its last paid day, so it gets none
  source: https://github.com/shoppad/sp-bi-dbt-simple/commit/7dce91687fba7d23c39c7109e01a61dadcb5162a
- name: xerrin_null_join_columns
  group: gathered
  model: xerrin_vet_claims
  why: Claims carry NULL for insurer and plan while cover carries a constant, so the monthly cost join finds no claims
  source: https://github.com/tuva-health/medicare_cclf_connector/commit/163ae8c04ab6a3fc4c4adbf847135917fe99b0f6
  judged_on: xerrin_cost_per_pet_month
- name: callowen_repair_ratings
  group: gathered
  model: callowen_repair_jobs
  why: Ratings are read from one hard-coded form id; the form was replaced, so every later job has no rating.
  source: https://github.com/3DHubs/dbt-core-network/commit/0fab608e67bc04c8bb78230b9d1e68f029b885de
- name: varnoth_lifespan_past_closing
  group: gathered
  model: varnoth_rental_lifespans
  why: The last day is the latest date in any source, and plan days run on after the account is closed, so lifespans are too long
  source: https://github.com/shoppad/sp-bi-dbt-simple/commit/e48ff42de12a33acb1d589138e8a28f4c2cb6ec3
- name: yewdale_branch_left_out_of_union
  group: gathered
  model: yewdale_live_app_kpis
  why: A CTE for the second product is built but never unioned into the final select, so its rows are missing
  source: https://github.com/willllow6/low6_dbt_azureuksouth/commit/b04e25ed2cccf7d9cc7450a58d5e82325ab3e746
- name: bloomcrate_first_week
  group: gathered
  model: bloomcrate_int_member_stages
  why: Early weeks have no cutoff time, so members who joined then match no first possible week and stay "waiting" for ever.
  source: https://github.com/comegrant/dbt_docs_test/commit/fc6cde9cbb09d03f1d295a461c1fc27163a71be9
- name: imbrosk_level_at_the_horn
  group: gathered
  model: imbrosk_prep_goal_log
  why: The winner is read from the rows at the last clock value; a match with an equaliser and a winner at 0 seconds gives two winners and doubles its rows.
  source: https://github.com/jyablonski/nba_elt_dbt/commit/8eda9c02da2e5805ad1deca046ebfe24470405f6
- name: wolstan_superseded_booking_kept
  group: gathered
  model: wolstan_class_roster_export
  why: The second booking system keeps a same-day superseded row beside the open one, so the export lists a swimmer twice in one class
  source: https://github.com/TEAMSchools/teamster/commit/6bb02a3ddb68948cbbe70699f9b97c740a7a74a5
- name: kessary_marker_row_twice
  group: gathered
  model: kessary_tickets
  why: A marker row carrying the load time is added by its own union branch but is not removed from the main one, so it appears twice.
  source: https://github.com/luutuankiet/life_admin_dbt/commit/d54e0d023ef26907f2f0056af1cdca18c5ca7568
- name: gwintar_union_keeps_both
  group: gathered
  model: gwintar_members
  why: Members in both the old and new system have different timestamps, so the distinct union keeps both rows.
  source: https://github.com/giancarlo95/levity-dbt/commit/19653e2b6a5131f3ab8d0d2d6cccd8968be0aed2
- name: earmuffle_listener_places
  group: gathered
  model: earmuffle_stg_listener_places
  why: A row number is computed to keep the latest row of each listener but never filtered on, so some listeners have several rows.
  source: https://github.com/code-dot-org/analytics/commit/1a8ed919148bd177eb4358f759119b9a0dfcf55c
- name: docketry_appeal_dates
  group: gathered
  model: docketry_rulings
  why: Date text carries a time of day, which the safe date-only parse turns into NULL for two whole columns.
  source: https://github.com/basedosdados/queries-basedosdados/commit/0f0ae58bc5264298594b1b5dcd8e6110cf91c61c
- name: hauldrin_payload_not_state
  group: gathered
  model: hauldrin_base_work_orders
  why: Fields are read from the stored payload, which is partial or stale, instead of from the state columns of the same row.
  source: https://github.com/luutuankiet/life_admin_dbt/commit/f21f0d12a78b04b2121c7c27edc36c4d18eb863e
- name: yolland_join_on_other_alias
  group: gathered
  model: yolland_player_profiles
  why: The second ranking join compares the key of the first ranking table instead of its own, so it never matches and that rank is always NULL
  source: https://github.com/wowzi-all-devs/wowzi_etl_dbt/commit/9d5a733f25b84df5260cb3c59e941cc3e8b32480
- name: gilvane_duplicate_not_on_list
  group: gathered
  model: gilvane_lesson_households
  why: Duplicate CRM contacts are removed by a fixed id list; a new duplicate is not on it, and the join by name doubles that household's lessons.
  source: https://github.com/hunter-muse/coral_care_dbt/commit/72ed5f2e587dc74aac64e29bc60dbb4e3c3e8ee4
- name: wickram_done_tasks_of_open_jobs
  group: gathered
  model: wickram_cohort_tutor_metrics
  why: Completed tasks and earnings are summed only over jobs that are completed as a whole, which leaves out the finished tasks of ongoing jobs
  source: https://github.com/wowzi-all-devs/wowzi_etl_dbt/commit/6d2d7e4bbdf37986ca9a23847619bdefd7d488de
- name: gimmeral_duplicates_count_as_open
  group: gathered
  model: gimmeral_bids_xf
  why: The open flag lists the closed stages but omits the duplicate stage, so duplicate bids count as open pipeline.
  source: https://github.com/ktopcuoglu/gitlab-dbt-analytics/commit/fcecc420c2f3cb8d75b88e700f4040898b60a0e0
- name: nightdesk_midnight_loads
  group: gathered
  model: nightdesk_assignment_history
  why: The load time is cut to its day but compared with an uncut watermark, so rows loaded later on the watermark's day are never picked up.
  source: https://github.com/navikt/dvh-sykefravar-dmx/commit/7b256987ec03fea20c33010f16d962035cb068b8
- name: fermatta_county_choirs
  group: gathered
  model: fermatta_base_choirs
  why: The scraped name is an empty string for some records and is served as is, although the parent record holds the name.
  source: https://github.com/dcaribou/transfermarkt-datasets/commit/238f73b8fe06484d66d1cea8e1ab14e222106133
- name: urswick_literal_short_of_a_zero
  group: gathered
  model: urswick_stay_bill_lines
  why: The header payment is attached to the line coded '001' but the code is '0001', so no line gets it and every paid amount is zero
  source: https://github.com/tuva-health/medicare_lds_connector/commit/d7304d64a0e33060cea87502f391e86872dd7315
- name: raisewell_reused_ids
  group: gathered
  model: int_raisewell_emergency_visits
  why: The source gives one id to different call-outs; both become visits with one key, and whatever joins on it doubles. The fix drops the ambiguous ids.
  source: https://github.com/OHDSI/dbt-synthea/commit/d2a21bc7c8e476a9a588703763645f3475dbc1e1
- name: vintrel_transfer_day_counted_twice
  group: gathered
  model: vintrel_crew_days
  why: A transfer ends one stint on the day the next begins and both ranges are inclusive, so that day appears twice
  source: https://github.com/TEAMSchools/teamster/commit/67426fd7ca84138ee6ef277cf1b6ab30bf7021f1
- name: pumphouse_probe_limits
  group: gathered
  model: fct_pumphouse_temperature_control
  why: Surface readings run 5 degrees under probe readings; the staging allows for that but the control flag uses the probe limit for both, so a pump can be both overheating and in control.
  source: https://github.com/ncl-icb-analytics/dbt-ncl-analytics/commit/56f772d7da39f5b1bd9eb8dcd89ef56ee1bbf816
- name: readnook_merged_region
  group: gathered
  model: dim_readnook_branches
  why: Two regions merged under a new code that the hard-coded filter lacks, so their branches drop out.
  source: https://github.com/ncl-icb-analytics/dbt-ncl-analytics/commit/20f900db573887676f258ecd802e474568ac0b97
- name: bursarium_stipend_ids
  group: gathered
  model: bursarium_stipends
  why: Some months' files write the id as a float; the '.0' is kept, so one holder has two ids.
  source: https://github.com/basedosdados/queries-basedosdados/commit/27fca36d053a49a77145dd7154c5803651e6d2e4
- name: indrell_unplayed_in_history
  group: gathered
  model: indrell_past_ties
  why: Past fixtures that were never played have no result but stay in the training history with a null outcome.
  source: https://github.com/jyablonski/nba_elt_dbt/commit/bfa47ff2d834f8ab0c4fe81ceb00441a420be944
- name: railcard_placeholder_zone
  group: gathered
  model: int_railcard_holders
  why: The zone name holds a placeholder text instead of NULL for people outside any zone, so "is not null" marks nearly everyone as priority.
  source: https://github.com/pass-culture/data-gcp/commit/55cdb6232a03b42940d79663c4462c8fb19862fe
- name: hembrith_missing_link_inverted
  group: gathered
  model: hembrith_orders_without_visit
  why: The missing-reference flag tests <> instead of = against the empty string, so every row counts as missing.
  source: https://github.com/google/fhir-dbt-analytics/commit/856445a15a9b010be2dae97c7a93d7d965790b5a
- name: vendrix_group_by_shadowed_alias
  group: gathered
  model: vendrix_silo_transfers_hourly
  why: GROUP BY names an alias that is also a source column, so it groups by the raw timestamp and an hour with several transfers gets several rows
  source: https://github.com/Synthetixio/data/commit/44425860387314c2e13370be5dbe53d15f9dd836
- name: riverbank_other_side
  group: gathered
  model: int_riverbank_reach_wardens
  why: The right bank's service area is read from the left bank's zone.
  source: https://github.com/NYCPlanning/data-engineering/commit/8b7d71781bd628c7175fb84946b781db8ec53962
- name: notewise_unidentified_players
  group: gathered
  model: link_notewise_track_player
  why: The link key is hashed from track and player id; players credited without an id share one key, so all but one on a track vanish.
  source: https://github.com/PabloDeAlbu/dbt-scholar/commit/83e3db5037ccd2c53514ec98f0e0d0ac1afc8b73
- name: tulmer_week_starts_wrong_day
  group: gathered
  model: tulmer_courier_league
  why: The offset that moves the start of the contest week is 4 days instead of 6, so weeks start on Thursday and not Tuesday
  source: https://github.com/Synthetixio/data/commit/25aefa9a614c0431297c758a2a3ec501f2827089
  intent_only: true
- name: dozenly_cutoff_window
  group: gathered
  model: dozenly_int_subscriber_start
  why: Sign-ups are matched to the seven days before each cutoff; when a holiday moves a cutoff, some match two weeks and others none.
  source: https://github.com/comegrant/dbt_docs_test/commit/0916083fc722fba5a716a5c826eff2b986468133
- name: jorvell_fill_forward_noop
  group: gathered
  model: jorvell_lap_checkpoints
  why: The fill-forward uses last_value without ignore nulls on a frame that ends at the current row, so it returns the same null and gaps remain.
  source: https://github.com/gabriellegall/chess_com_bi_pg/commit/38e8ee3454351d3ceace6ec89f74a2dabfb10e78
- name: grendal_backdated_posting
  group: gathered
  model: grendal_crew_directory
  why: The latest posting is picked by entry sequence, not effective date, so a back-dated entry is shown as current.
  source: https://github.com/ktopcuoglu/gitlab-dbt-analytics/commit/ee69510c697bb42d6be65ce1d4efb285443598ab
- name: tavrick_null_key_first_visit
  group: gathered
  model: tavrick_first_visits
  why: Visits of anonymous browsers have no account; they form one partition and leave a row with a NULL account
  source: https://github.com/shoppad/sp-bi-dbt-simple/commit/19f9c6031b72378dc660073f781e10f08fb3e308
- name: gulmira_form_sent_twice
  group: gathered
  model: gulmira_waitlist_form
  why: People who sent the form more than once appear once per submission in a model used as one row per email.
  source: https://github.com/giancarlo95/levity-dbt/commit/5b9014b1768930b77df58c18c207cd2b12f55120
- name: milkrun_unattached_farms
  group: gathered
  model: milkrun_herd_change_by_coop
  why: Farms that belong to no cooperative are summed into a NULL cooperative, published as if it were one.
  source: https://github.com/MTES-MCT/sparte/commit/00c86512cfb56089d77e71fbee5e58d2c1a31630
- name: draftvane_turbine_days
  group: gathered
  model: draftvane_daily_turbine_metrics
  why: The source's figures are lifetime running totals but are served as the day's figures, so sums over days are hugely inflated. (The commit separates total from daily; the twin takes the daily difference.)
  source: https://github.com/davidgasquez/filecoin-data-portal/commit/2baa1b94485267ece6deabf5fe1512812d4ed20c
- name: ashlarkit_rated_weight
  group: gathered
  model: ashlarkit_int_kit_materials
  why: 'The branches of a CASE are swapped: the weight with carbon data counts only materials that have none.'
  source: https://github.com/comegrant/dbt_docs_test/commit/dda807dc49d844a4866842a7eb90976c4913ef91
- name: fennmark_arrears_tasks
  group: gathered
  model: fennmark_int_arrears_tasks
  why: The incremental filter compares a task's entry time with the model's own build stamp, so tasks loaded late or edited afterwards are never picked up.
  source: https://github.com/BenjaminRains/dbt_dental_clinic/commit/daa2b9b6929d5cd34db548820df9a5fe2ad0e9ba
- name: galvorn_driver_two_logins
  group: gathered
  model: galvorn_map_driver_login
  why: A join on handle OR email matches two different accounts for one person, so the map has two rows for them.
  source: https://github.com/ktopcuoglu/gitlab-dbt-analytics/commit/c0e8d9d013bbcb7bb9b5c13bfa56e5fcb7df9bbe
- name: jessoth_brackets_left_in_list
  group: gathered
  model: jessoth_base_bookings
  why: A bracketed, quoted list is split after removing only the quotes, so first and last items keep a bracket and an empty list becomes one item.
  source: https://github.com/luutuankiet/life_admin_dbt/commit/900c2b6c3a5e9e94d90f83a3ead57619e00172e7
- name: tindrel_mapping_table_stopped
  group: gathered
  model: tindrel_shipments
  why: The table that links warehouse orders to shop orders stopped being written, so freight is zero for every later order
  source: https://github.com/trinityBI-HQ/dbt_ammodepot/commit/573a4ae43a4755b77f13c41a747622fce8af3427
- name: ilvaren_only_latest_odds
  group: gathered
  model: ilvaren_prep_matches
  why: Odds are collapsed to the latest day per club before a join on club and day, so every earlier match has no odds.
  source: https://github.com/jyablonski/nba_elt_dbt/commit/79edf39344654ef1702bf22911f90410dd8904b3
- name: motorpool_photo_links
  group: gathered
  model: int_motorpool_depot_usage
  why: Photo events are linked through their own table, not the general vehicle link table, so the photo counters are always zero.
  source: https://github.com/MTES-MCT/zero-logement-vacant/commit/e7ab6ba367705d7fe20991f9545d77650498ef6b
- name: kirroth_greedy_comment_match
  group: gathered
  model: kirroth_statements_enriched
  why: A greedy pattern spans two comment blocks when a statement has both; the capture is not valid JSON and the metadata becomes null.
  source: https://github.com/get-select/dbt-snowflake-monitoring/commit/3b7116711c6c9905f262da8a7e84709a1f3ef114
- name: umbrell_reregistered_accounts
  group: gathered
  model: umbrell_stg_suite_accounts
  why: The source holds a second record for some accounts and the staging model keeps both
  source: https://github.com/shoppad/sp-bi-dbt-simple/commit/b65644c51d04f46690dcebaab8ee3b6880b09cf8
- name: deckleby_printer_queries
  group: gathered
  model: deckleby_fact_queries
  why: Reissuing a work order copies its queries under new ids; with no restriction to the active work order each is listed twice.
  source: https://github.com/3DHubs/dbt-core-network/commit/e962ea84ffd4afa0a4c8fc5add3a3a9a1129c035
- name: combwick_keeper_contacts
  group: gathered
  model: combwick_apiaries
  why: A copied line reads the same JSON key for two columns, so the forum user holds the chat handle.
  source: https://github.com/davidgasquez/filecoin-data-portal/commit/60e8fa17a35c735ff4573b94caee039d276097e9
- name: rainlog_empty_first_run
  group: gathered
  model: rainlog_reports
  why: The first run builds an empty table; the maximum timestamp is then NULL and no later run ever adds a row.
  source: https://github.com/medic/cht-pipeline/commit/88ed0910f31f5ff279b62f49daa648f6c1f17c4a
- name: dunehut_form_counts
  group: gathered
  model: dunehut_irregular_days
  why: The input has a row for each issue on a form; count(*) counts issues as forms, so complete days are listed and some incomplete ones are not.
  source: https://github.com/DalgoT4D/dbt_shri/commit/b471a099cb6d26acbf8fab22090f6b4dc42317bc
- name: axlewright_warranty_lines
  group: gathered
  model: axlewright_int_warranty_details
  why: Staging drops claims with a placeholder date, and the model starts from claims, so their valid lines vanish.
  source: https://github.com/BenjaminRains/dbt_dental_clinic/commit/bf9ec8e26380dd1c6d39ef351c14ef35af5033d1
- name: racebib_slash_dates
  group: gathered
  model: racebib_people
  why: Birth dates typed with slashes are read day first, though devices also write them month first, giving wrong dates. The fix leaves them NULL.
  source: https://github.com/medic/cht-pipeline/commit/26f4da7157980b8e70fc5e412b68468a3e15daac
  intent_only: true
- name: hirvane_payments_times_tickets
  group: gathered
  model: hirvane_int_booking_payments
  why: Payments are joined to ticket lines on the booking, so each payment repeats per ticket and the running total overshoots.
  source: https://github.com/joelam21/dbt_olist_project/commit/670ded87c5f94cd7d84d85a1cd5d1bd2c527e305
- name: sorvane_price_inverted
  group: gathered
  model: sorvane_fund_trades
  why: The unit price divides units by cash instead of cash by units
  source: https://github.com/Synthetixio/data/commit/9012fcbad2bb63868ad43d198dc66f1fbf084dba
- name: recipebox_resent_adds
  group: gathered
  model: recipebox_delta_collection_links
  why: The delta still sends "add" for links that the application has already taken in.
  source: https://github.com/pass-culture/data-gcp/commit/04bf2308c46dcd21115bb62d8967324792026a7c
- name: orchardly_plot_count
  group: gathered
  model: orchardly_irrigation_by_estate
  why: Plots are counted after a join to their several cover rows, so the count is of cover rows.
  source: https://github.com/MTES-MCT/sparte/commit/0a482eb4a3a5b6c1b5d49b6e908c1ce5de9ed96b
- name: fallowsoil_verdict_buckets
  group: gathered
  model: fallowsoil_station_verdicts
  why: A status meaning under the legal limit but over a trace level is listed among the over-limit statuses, so compliant stations are reported as breaching.
  source: https://github.com/dataforgoodfr/13_pollution_eau/commit/177a1a63096a8a0a77d5a9625ca5b152acacc798
- name: lavrock_lower_against_capitals
  group: gathered
  model: lavrock_int_pet_owner
  why: A lower-cased answer is compared with literals that contain capitals, so the branch never matches and self-payers get no cover label.
  source: https://github.com/hunter-muse/coral_care_dbt/commit/202c6869db75ba2a3f4a0b552e3269c469235785
- name: jaldrin_opponents_clock
  group: gathered
  model: jaldrin_agg_bouts
  why: Time left at a phase's end is read from a fixed turn number, which is the opponent's turn whenever the player moved first.
  source: https://github.com/gabriellegall/chess_com_bi_pg/commit/4601c128734c509b531cd50a8f8b00cf7d365754
- name: marketrow_repeated_units
  group: gathered
  model: marketrow_ward_vacancy
  why: The yearly file repeats a few unit ids; the shop counts sum file rows, so those shops count twice.
  source: https://github.com/MTES-MCT/zero-logement-vacant/commit/0c584ed51a4485348a79439fabfa156f994e9338
- name: kelvorn_line_edits_missed
  group: gathered
  model: kelvorn_po_with_lines
  why: The incremental filter looks only at the header's modified time, so edits to lines of an older order never arrive.
  source: https://github.com/gabriellegall/dbt_netsuite/commit/a575e7f9deec6fd0f2ac58d6a3ed6f1935d1deb3
- name: podshelf_stale_removals
  group: gathered
  model: podshelf_delta_shows
  why: Updates and removals of shows that the application no longer has are kept by a left join, the removals with no title.
  source: https://github.com/pass-culture/data-gcp/commit/6cb21f21e9506429d5b3b80b888000152f147684
- name: quayside_code_sets
  group: gathered
  model: dim_quayside_laid_up_vessels
  why: The latest status is picked from one code set on the belief that it contains the other; vessels whose latest code is only in the second are missed.
  source: https://github.com/ncl-icb-analytics/dbt-ncl-analytics/commit/213ca0542d527cc1d0c4e4fe2a5877bd8049a6ca
- name: yestrel_header_amount_on_each_line
  group: gathered
  model: yestrel_berth_invoice_lines
  why: The header's payment is repeated on every line, so line sums overstate what was paid
  source: https://github.com/tuva-health/medicare_cclf_connector/commit/219dd4ce1b58187a77b105c733119f7079a1d335
- name: moorings_area_ids
  group: gathered
  model: moorings_berth_permits
  why: Counties and provinces share id values and the join leaves out the area type, so those areas get a second row with the other area's stock.
  source: https://github.com/MTES-MCT/sparte/commit/06f71dc8ef37c1ed5fbdf87df8bd9739faa34c0d
- name: zarrow_login_in_two_storefronts
  group: gathered
  model: zarrow_buyer_segments
  why: The same login is registered in several storefronts, so the join for the customer group repeats those customers
  source: https://github.com/trinityBI-HQ/dbt_ammodepot/commit/44f8a971ccc5c433792b4afa85d61c1016b0a26a
- name: epeeist_fencer_ids
  group: gathered
  model: epeeist_people
  why: The id pattern allows only letters, but short names are padded with hyphens, so those people get a NULL id.
  source: https://github.com/droher/baseball.computer/commit/00a6f0a766c5ba2bc0afeea31ec6bc3b6d24d35d
- name: iskarn_games_without_moves
  group: gathered
  model: iskarn_int_games
  why: The filter for analysable games tests only that the notation is not empty; abandoned games have headers but no moves and get through.
  source: https://github.com/gabriellegall/chess_com_bi_pg/commit/2f9249fbee9a126ea800c5bc0a1781813333e906
  intent_only: true
- name: overtime_employer_repeats
  group: gathered
  model: overtime_employer_metadata
  why: Employer attributes are selected from a finer-grained fact without distinct, so each employer and quarter repeats.
  source: https://github.com/navikt/dvh-sykefravar-dmx/commit/6954bb0a8193678de49fdb27315cc4b1507cbe1d
- name: pathways_export_code
  group: gathered
  model: int_pathways_section_notice
  why: One source code has another letter in the export format, and it is passed through unmapped.
  source: https://github.com/NYCPlanning/data-engineering/commit/5d8c2f7fda82820f3e0afe10318206ce418b4798
  intent_only: true
- name: plugline_departed_authors
  group: gathered
  model: int_plugline_events
  why: Authors are looked up in a model that leaves out soft-deleted users, so their events lose the station and fall back to the default user type.
  source: https://github.com/MTES-MCT/zero-logement-vacant/commit/e00f0dd5e25d8ca802d095f8b049381c6ccc069a
- name: uvanta_trailing_spaces_split_values
  group: gathered
  model: uvanta_yarn_products
  why: Attribute values carry trailing spaces, so one value shows up as two in the dimension
  source: https://github.com/trinityBI-HQ/dbt_ammodepot/commit/4b78e410bbf51c5bd70a04c4f7bce3fc634de30c
- name: nestegg_withdrawal_codes
  group: gathered
  model: nestegg_transaction_map
  why: The hand-written list of withdrawal codes lacks some withdrawals and holds a fee and a switch, so totals differ from the finance team's.
  source: https://github.com/pascalhoule/fhg-dbt/commit/5b017dc5ea9aab7aa9718b28ebd3c188e6907919
- name: museolink_cut_identifier
  group: gathered
  model: brg_museolink_object_reference
  why: The identifier is taken as one slash-separated part, but many identifiers contain slashes and are cut to their prefix.
  source: https://github.com/PabloDeAlbu/dbt-scholar/commit/afaccc8cfb1f91f33e3f6c4c8fb0fd0e2f0089f5
- name: roamly_seller_names
  group: gathered
  model: roamly_commission_extract
  why: The seller name columns are filled from the traveller's name.
  source: https://github.com/pascalhoule/fhg-dbt/commit/3cd2bf2968c1728944051826a202e210922d0551
- name: lendrow_joined_on_name
  group: gathered
  model: lendrow_spend_by_scheme
  why: Hours are attached to schemes by name rather than record id, so schemes that were renamed or spelled differently lose them.
  source: https://github.com/hackclub/data-warehouse/commit/4ba1987f663ebe19053e653cf2613c022d918778
- name: emberair_all_pollutants
  group: gathered
  model: emberair_station_verdicts
  why: The input holds a family and also its sub-families; the roll-up takes both, so their substances are counted twice.
  source: https://github.com/dataforgoodfr/13_pollution_eau/commit/6ada14865c2e346d25e9d34ef2de55470c5cc120
- name: eavesby_missed_days
  group: gathered
  model: eavesby_missed_days
  why: Every site is crossed with one global date range, so sites are reported as missing forms on days before they opened.
  source: https://github.com/DalgoT4D/dbt_shri/commit/057768d49d16d3662b26cadac9fec1ae8c04fc23
- name: alginet_toxin_year
  group: gathered
  model: alginet_bed_toxin_years
  why: The yearly figure sums substances over the health value rather than samples with any over it, so it can exceed the number of samples.
  source: https://github.com/dataforgoodfr/13_pollution_eau/commit/a0cf7cf9299ee6a8e1ce6e74015cb7124a797526
- name: apprenta_entry_codes
  group: gathered
  model: apprenta_placements
  why: The latest year's file pads codes with a zero, and they pass through unchanged, so one category has two codes and the padded one is not in the dictionary.
  source: https://github.com/basedosdados/queries-basedosdados/commit/a9787afc5fc8329fbeec8e5f47f7fd5a90a2c5d3
- name: holvex_float_division_clock
  group: gathered
  model: holvex_dim_clock
  why: / is float division in DuckDB, so the hour is fractional and the key and labels are garbled.
  source: https://github.com/edwinweber/dbt_duckdb_demo_public/commit/579e7caec95612639973589f6c52554b0d9af43f
- name: zephrin_unknown_defaulted_to_false
  group: gathered
  model: zephrin_tenancies
  why: One region moved to a system that has neither the flag nor the join key, and coalesce turns its unknowns into false
  source: https://github.com/TEAMSchools/teamster/commit/5e99dd060e389e5645843a9050c3f9f48f4079f0
- name: ebbline_boat_sales
  group: gathered
  model: ebbline_base_sales
  why: Only each boat's latest extract is kept; a failed fetch stored null responses as the latest, which erases those boats' whole history.
  source: https://github.com/dcaribou/transfermarkt-datasets/commit/af8c44a0f9faf8de9f0ab08818cc0b51e36240e4
- name: sabrel_max_of_free_text
  group: gathered
  model: sabrel_festival_classes
  why: max() over the entries' own free-text titles publishes another class's title when one entry was matched to the wrong class
  source: https://github.com/thegoodparty/gp-data-platform/commit/197a7489ae62261c96c7293074578f51079e0b89
- name: pinewold_one_district
  group: gathered
  model: pinewold_canopy_flow_by_species
  why: A filter on one district, left over from development, drops every other district.
  source: https://github.com/MTES-MCT/sparte/commit/f97d7deb6141b6514dd46b1e7fc7dcb148d74acd
- name: ulmoor_zero_padded_names
  group: gathered
  model: ulmoor_postcode_contracts
  why: One source pads numbered zone names with zeros and the other does not, so numbered zones below 100 lose their postcodes
  source: https://github.com/thegoodparty/gp-data-platform/commit/8452f2879a4096316549bce6c0f0cec9529aa1d4
- name: xandor_copied_month_literal
  group: gathered
  model: xandor_stg_ledger_review_aug_2024
  why: A monthly model copied from the month before keeps that month's date literal
  source: https://github.com/wowzi-all-devs/wowzi_etl_dbt/commit/c75bcaf9b73da0046dd0db21028c67f7575a6b3f
- name: armoirel_appraisal_dates
  group: gathered
  model: armoirel_base_appraisals
  why: 'Newer extracts write dates day first but are parsed month first: days over 12 fail and the rows are dropped, the rest get day and month swapped.'
  source: https://github.com/dcaribou/transfermarkt-datasets/commit/86f7466dab20550168f2dbc4f11641a896799daa
- name: resellr_picture_fallback
  group: gathered
  model: resellr_promotable_listings
  why: The catalogue picture counts as a fallback even where the listing's own empty upload overrides it, and pictures in the newer gallery table are missed.
  source: https://github.com/pass-culture/data-gcp/commit/a771ea2b0217ccc209d47e13f89fcce004cfd1ad
  intent_only: true
- name: pawdesk_empty_edits
  group: gathered
  model: int_pawdesk_clinic_usage
  why: Update events that change no field count as enrichment, so the overall counter holds animals that no detail counter explains.
  source: https://github.com/MTES-MCT/zero-logement-vacant/commit/213de2978ff9019f154aa7e0ded05f65892b2680
- name: solmere_lookup_has_alternate_names
  group: gathered
  model: solmere_till_sessions
  why: The fallback code list has two names for some codes, so joining it doubles those sessions
  source: https://github.com/snowplow/dbt-snowplow-unified/commit/c8760f7dc9cd3cca6fd666f67c80c844e1e06dea
- name: reelbase_empty_genres
  group: gathered
  model: ldg_reelbase_film_genre
  why: Films without a genre arrive as a row with an empty genre id, which is kept as a film-genre link.
  source: https://github.com/PabloDeAlbu/dbt-scholar/commit/2622f8a948ce9773339186fff73ebd0e866d1f97
- name: balneora_union_counts
  group: gathered
  model: balneora_all_results
  why: One branch of a union fills a column with NULL although its input has it, so those exceedances are lost.
  source: https://github.com/dataforgoodfr/13_pollution_eau/commit/be0b59aec2c9cbae12c9fe1c3207e5e417665623
- name: gorvath_trailing_slash_pages
  group: gathered
  model: gorvath_dim_page
  why: The path cleaner keeps a trailing slash, so one page becomes two dimension rows.
  source: https://github.com/ktopcuoglu/gitlab-dbt-analytics/commit/6cfe028f89426fce695c54199cdd08b712fd818b
- name: bridlemoor_horse_moves
  group: gathered
  model: bridlemoor_moves
  why: Moves of horses that are no longer tracked survive a left join and are published with no name; the fix drops them.
  source: https://github.com/dcaribou/transfermarkt-datasets/commit/6dfe4c9210e003d3c4256d806e6f6b14ed4083e7
- name: lirrowan_blank_sheet_rows
  group: gathered
  model: lirrowan_sponsorships
  why: Blank rows at the foot of a synced spreadsheet, and one stray keystroke, come through as sponsorships.
  source: https://github.com/hackclub/data-warehouse/commit/30f379f3b13cdf4cb4289356d7b25239dc624e42
- name: mapvault_impossible_dates
  group: gathered
  model: fct_mapvault_sheets
  why: Issue dates that upstream marks as out of range are published as the publication date and year.
  source: https://github.com/PabloDeAlbu/dbt-scholar/commit/ff706b3703f786e40dc9cec7781a1a9f61c22817
- name: brindlo_tenant_sectors
  group: gathered
  model: brindlo_dim_tenants
  why: Only one side of the mapping join is lower-cased, so mapping rows typed with capitals never match and their tenants have no sector.
  source: https://github.com/3DHubs/dbt-core-network/commit/d569c5ce96cc4fbe45b029bec037f21a713e66a5
- name: yarbeck_lookback_misses_delivery
  group: gathered
  model: yarbeck_job_revenue
  why: The incremental filter looks at the order and refund dates but not the delivery date, so an older job delivered later keeps zero earned revenue
  source: https://github.com/samshpark/audit_ready_dbt/commit/1ce385b67698e5add0aac5ba66fa4a28024fdddd
- name: lumbrek_claim_starts_too_late
  group: gathered
  model: lumbrek_practice_log
  why: Practice counts only from when the entry's record was created, but entrants register after doing the work; it should count from the programme's launch.
  source: https://github.com/hackclub/data-warehouse/commit/abbc5e79d7765392fac087732f683f3122605c40
  intent_only: true
- name: kulmeth_hour_joined_to_date
  group: gathered
  model: kulmeth_hourly_cost
  why: The hour spine is joined to the reading's start cast to a date, so a day's usage all lands on midnight and other hours are zero.
  source: https://github.com/get-select/dbt-snowflake-monitoring/commit/9bafe636590f113e8d8aa39eaa4646fab7db493e
- name: pedalfix_visit_lookup
  group: gathered
  model: int_pedalfix_parts_fitted
  why: The job id is joined to a source-value column that holds the job class, so no row finds its visit.
  source: https://github.com/OHDSI/dbt-synthea/commit/12766d7d4c64b8307b7eb8b1fe82a50675e81f78
- name: lothrin_funnel_steps_swapped
  group: gathered
  model: lothrin_setup_funnel
  why: The cumulative funnel requires steps in another order than people take them, so those who stopped between the swapped steps are not counted at the step they reached.
  source: https://github.com/hackclub/data-warehouse/commit/386a63a72803beb308ce50e16506ec77ef055c22
- name: zolbrin_valued_at_intake_price
  group: gathered
  model: zolbrin_cellar_year_report
  why: Year-end stock is written down against the market price at intake and not the price in force at the year end
  source: https://github.com/samshpark/audit_ready_dbt/commit/e0e3e95501df0eac5edc20c8f0bd46e17adc3037
- name: vellick_allowance_added_to_paid
  group: gathered
  model: vellick_placement_lines
  why: The paid amount adds a daily pass-through allowance times days to the payment; the fix reports the payment alone
  source: https://github.com/tuva-health/medicare_lds_connector/commit/4169f51ea2ac495f8a15dc2694c4e50413dc7f3f
  intent_only: true
- name: stavrin_null_keys_collapse_to_phantom
  group: gathered
  model: stavrin_plants
  why: Malformed change events with a NULL key are deduplicated into one phantom product
  source: https://github.com/trinityBI-HQ/dbt_ammodepot/commit/bdb5c4d68522485144c0a2fea4347125f06d31bc
- name: pylonmap_unpadded_key
  group: gathered
  model: pylonmap_span_pointers_by_field
  why: The comparison key is built from the bare ids while the legacy file's key uses the zero-padded ones, so most rows never match their legacy row.
  source: https://github.com/NYCPlanning/data-engineering/commit/fa3fd7376fe4fcf3bc901ebc6e8cacabdad8115f
- name: lambrith_excess_rate_ignored
  group: gathered
  model: lambrith_daily_tariffs
  why: Once the prepaid balance is spent the excess tariff applies, but the model keeps the regular tariff under the usage type that consumers look up.
  source: https://github.com/get-select/dbt-snowflake-monitoring/commit/0db116c13f0a2c4b96a3fc322b9307184ba63f78
  intent_only: true
- name: wrenlow_month_end_joined_to_month_start
  group: gathered
  model: wrenlow_library_member_spans
  why: A span's end is moved to the last day of the month and then joined to first-of-month dates, so all member details are NULL
  source: https://github.com/tuva-health/medicare_lds_connector/commit/72e735c1bac23d35876e38d570c101125f62b071
- name: drillhall_training_hours
  group: gathered
  model: drillhall_dim_training
  why: The course lookup has a row for each unit of a course; joining on the course name multiplies the summed session hours.
  source: https://github.com/code-dot-org/analytics/commit/75d210dd08733f3d276d747e202410e978634d71
- name: thornby_months_without_claims_cover
  group: gathered
  model: thornby_dental_cover_spans
  why: Months under an outside plan or with partial cover, for which no claims arrive, count as enrolled and dilute cost per member month
  source: https://github.com/tuva-health/medicare_lds_connector/commit/cd18b9bf78cd79e53a68bb61c461ad47e784ee50
  intent_only: true
- name: wendal_code_system_mislabelled
  group: gathered
  model: wendal_roadside_lines
  why: The code system of the fault codes is labelled with the name of the repair code system
  source: https://github.com/tuva-health/medicare_cclf_connector/commit/518133aa4cac0e442dee59b899c89ae286fafc5b
- name: exlibra_notice_templates
  group: gathered
  model: exlibra_int_notice_templates
  why: The CASE on delivery mode knows only some codes and gives NULL for the rest, so templates have no type.
  source: https://github.com/BenjaminRains/dbt_dental_clinic/commit/caaaaa682e18ea0697c9f8c3aa4b643235f8ecd9
- name: hestrow_generic_name_one_region
  group: gathered
  model: hestrow_int_policyholder
  why: A generic insurer name is mapped to one region's company although holders now come from two, and the other region's spellings are left unmapped.
  source: https://github.com/hunter-muse/coral_care_dbt/commit/153d02b419e1e4bcf742b3d53ac6ece29eaa7ef5
- name: ivrenna_null_id_in_one_branch
  group: gathered
  model: ivrenna_all_chores
  why: The open branch of a union pads the main identifier with null although its id column holds it, so open items have no chore_id.
  source: https://github.com/luutuankiet/life_admin_dbt/commit/096772e12722b453eca55708d9cc6e5819f02e5c
- name: bristlepaw_daily_takings
  group: gathered
  model: bristlepaw_mart_vet_production
  why: Collections are summed from insurance claims alone, though most money is paid by owners, so collections and their rate are far too low.
  source: https://github.com/BenjaminRains/dbt_dental_clinic/commit/aefbecf103125092f5649950afd3d7b9f22fb022
- name: zennick_code_lost_leading_zero
  group: gathered
  model: zennick_print_order_lines
  why: A four-character code arrives as a number and is cast to text without padding, so it differs from the standard code list
  source: https://github.com/tuva-health/medicare_cclf_connector/commit/9da2d62b0c767ec84bb29dc36301248852b70231
- name: quizcup_away_wins
  group: gathered
  model: quizcup_group_margins
  why: A condition meant to keep one of the two forecast rows of an unplayed match also drops played matches that the visitor won, so point differences are wrong.
  source: https://github.com/matsonj/nba-monte-carlo/commit/b379bdc7d388115072f7b1e4610307f0ffe7e08b
- name: fretboardy_centre_ledger
  group: gathered
  model: fretboardy_stg_centre_ledger
  why: 'The last filter is inverted: it keeps only the rows with no centre code.'
  source: https://github.com/code-dot-org/analytics/commit/41082677bc7e67b7b779819bab56584689486555
- name: gessrin_wrong_role_key
  group: gathered
  model: gessrin_dim_lease
  why: The staff table is joined for the scout on the agent's id, so the scout column repeats the agent.
  source: https://github.com/erikjones-hs/hyperscience_dbt/commit/1338c652b61557a98338395509be384f08f5017a
- name: korvane_late_rows_skipped
  group: gathered
  model: korvane_render_jobs
  why: Rows reach the source late with an end time below the loaded maximum, and a strict high-water mark skips them for good.
  source: https://github.com/get-select/dbt-snowflake-monitoring/commit/1c99bd08281d2d6f747278cf119970969cd67558
- name: primaryed_two_districts
  group: gathered
  model: int_primaryed_school_districts
  why: History is deduplicated per school and district rather than per school, so a school that moved between boards gets a row for each district.
  source: https://github.com/ncl-icb-analytics/dbt-ncl-analytics/commit/66c16ec21421c9e4a77569d9c59962ece03de1fa
- name: plantloan_unknown_as_zero
  group: gathered
  model: int_plantloan_hires
  why: Unknown extensions, quantities and the length of open hires are written as 0, which reads as a measured zero.
  source: https://github.com/OHDSI/dbt-synthea/commit/4b958b2669f0976f383d3c1a670b37abb1b399fe
- name: churnlane_order_rounds
  group: gathered
  model: churnlane_int_orders_rounds
  why: Deactivated rounds still cover the dates and are not excluded from the join, so some open orders appear twice.
  source: https://github.com/comegrant/dbt_docs_test/commit/66348731e81432cd7bb89187669bd6a97af9cbe2
- name: cisterna_site_logins
  group: gathered
  model: cisterna_site_links
  why: One login is misspelt in the link table, so that site joins to none of its submissions downstream.
  source: https://github.com/DalgoT4D/dbt_shri/commit/b6f464eb67a966becb2b109f46536e1a9d3ff9b8
  judged_on: cisterna_site_readings
- name: hurnick_rank_from_row_order
  group: gathered
  model: hurnick_int_fixtures
  why: Rank is row_number() over () on a table sorted by division, so the second division is ranked 7 to 12 instead of by its own rank.
  source: https://github.com/jyablonski/nba_elt_dbt/commit/cb45ea150396da65f503c79e60f603b05f96d4e7
- name: mywen_seed_backfill
  group: gathered
  model: mywen_base_missing_item_backfill
  why: Stand-in item ids are ranked separately in two branches, so one title gets two different ids.
  source: https://github.com/mcgeeandpartners/dbt_mcgee/commit/bec09401ae3dbfdbe7b21c4ab45500e05bc93690
- name: fywold_pond_parishes
  group: gathered
  model: fywold_ponds_with_parishes
  why: A pond that straddles a border matches both parishes and appears twice.
  source: https://github.com/cagov/data-infrastructure/commit/0674e4f
- name: iycor_households
  group: gathered
  model: iycor_dim_household
  why: Addresses are filtered on a start date that the source never fills, so every household gets an empty zone.
  source: https://github.com/ncl-icb-analytics/dbt-OLIDS/commit/84afaa3e6ee8642dbdf7340d071eaa3808dec972
- name: gywold_chair_slates
  group: gathered
  model: gywold_chairs
  why: The slate is looked up by name alone, so namesakes in different co-ops all get the slate of the last one.
  source: https://github.com/dataforgoodfr/13_odis/commit/6d4f51f
- name: aywold_meal_plans
  group: gathered
  model: aywold_meal_plans
  why: Dispatch and delivery are stored as local midnight in UTC and read without converting, so each shows the day before.
  source: https://github.com/dbt-poiscaille/dbt_pipeline/commit/b21066a
- name: sylmet_cost_rows_multiply
  group: gathered
  model: sylmet_medium_overview
  why: Each credit row joins every cost row of the previous 90 days, which multiplies credited value and reports the smallest cost row as the cost.
  source: https://github.com/snowplow/dbt-snowplow-attribution/commit/77e5ec265fee0cab948317c5c92b4d76b20534d9
- name: kywal_guide_history
  group: gathered
  model: kywal_guide_posting_history
  why: A join keeps only tour themes that are not removed, so past postings whose theme link was later removed drop out of the history.
  source: https://github.com/makeadiff/dbt_mad/commit/c67a59c21273587b0cb5560be202c74814c88449
- name: kyrop_roll_calls
  group: gathered
  model: kyrop_int_roll_call_compliance
  why: The table is keyed on the coach's session but grouped by programme as well, so the key repeats, including rows with no programme.
  source: https://github.com/olufisayoa/curriculum_dbt_snowflake/commit/4545d9af1a2c31f6dbf663fdbff052f8910293ec
- name: jwarl_club_coverage
  group: gathered
  model: jwarl_fct_club_coverage
  why: Age groups flagged as removed in a clean-up still hold live enrolments, so filtering them out makes whole clubs vanish.
  source: https://github.com/makeadiff/dbt_mad/commit/0b26b1396a134d62c6f9d9a70c3df7388364e683
- name: lwosk_member_portal
  group: gathered
  model: lwosk_stg_portal_codes
  why: The portal holds two codes for some members in a year, so the member dimension repeats their key.
  source: https://github.com/olufisayoa/curriculum_dbt_snowflake/commit/9d6b3ecb4005c1b467d159c844b9db8170e9681f
  judged_on: lwosk_dim_member
- name: bywen_redundant_hops
  group: gathered
  model: bywen_redundant_hops
  why: The filter names the kinds in the plural while the data holds the singular, so dashboards and alerts are never left out.
  source: https://github.com/dbt-labs/dbt-project-evaluator/commit/be54bd1
- name: dyvel_growers_2025
  group: gathered
  model: dyvel_growers_2025
  why: Places are joined on a JSON key that this year's records do not have, so every grower gets blank place names.
  source: https://github.com/DalgoT4D/dbt_atcef/commit/eaad92a
- name: lyvut_music_progress
  group: gathered
  model: lyvut_int_pupil_progress
  why: The CASE spells two tracks with other capitals than the data and omits a third, so their entry points are NULL.
  source: https://github.com/olufisayoa/curriculum_dbt_snowflake/commit/44b822ec1139ed8a2ad8cbcf30b7ad096fcdbdc6
- name: gwain_depot_stock
  group: gathered
  model: gwain_stg_depot_stock
  why: Column names are written in the quotes that make a string, so every row holds the name of the column instead of its value.
  source: https://github.com/Bare-Barrel/dbt_project/commit/9d418a46
- name: pyxol_silo_moves
  group: gathered
  model: pyxol_silo_movements
  why: New rows are picked by when they happened instead of when they were loaded, so rows loaded late are missed for good.
  source: https://github.com/MetricsDAO/harmony_dbt/commit/d5a406cb56d442fcaaff54c07a9d2110e18db939
- name: awlen_survey_sync
  group: gathered
  model: awlen_surveys_latest
  why: The newest row is kept for each hash of all columns instead of each survey id, so a survey whose status or counts moved appears several times.
  source: https://github.com/community-tech-alliance/dbt-cta/commit/67d7d6fe
- name: nyask_laundry_outlook
  group: gathered
  model: nyask_fct_wash_timeseries
  why: The incremental cut-off skips rows with NULL takings, but future rows hold zero, so the cut-off lies in the future and nothing new loads.
  source: https://github.com/moeabbas6/dbt_analytics_engine/commit/037fe09ee00aca45c018f0556c3110c484cc5476
- name: iwdun_lift_actions
  group: gathered
  model: iwdun_dim_lift_action
  why: A misplaced OR gives every lift without a plan priority 2, whatever its age or use.
  source: https://github.com/ncl-icb-analytics/dbt-OLIDS/commit/8f35cae5c4a36a7d4440781939b4d38110a90188
- name: awold_vacancy_towns
  group: gathered
  model: awold_vacancies_by_town
  why: One side writes area codes with a leading zero and the other without, so towns in areas 1 to 9 get no area.
  source: https://github.com/dataforgoodfr/13_odis/commit/ef45dc2
- name: kwemb_pool_ops
  group: gathered
  model: kwemb_pool_operations
  why: Unscheduled groups are counted after a join to their swimmers, so each is counted once for every swimmer.
  source: https://github.com/makeadiff/dbt_mad/commit/25a0087f15e9afe2d57adbe320f2b067a9d68276
- name: zwolt_third_side_keys
  group: gathered
  model: zwolt_site_performance
  why: After two full joins the keys are coalesced from only the first two tables, so a row found only in the third has no date or channel.
  source: https://github.com/resolute/dbt-models-media-template/commit/c1d953e2cf23fbf54c7fb18bd1955ec742edd82e
- name: wyrkle_counts_unmatched_too
  group: gathered
  model: wyrkle_matching_history
  why: The matched counts take every row of left-joined tables, unmatched ones too, so the match rate is always 100 percent.
  source: https://github.com/TasmanAnalytics/tasman-dbt-mta/commit/cb2f07fd646b042d96d81864af40f0d37f5e7807
- name: kwiv_fish_species
  group: gathered
  model: kwiv_species
  why: Two lists are combined with UNION, which keeps both rows for a species the lists name differently.
  source: https://github.com/MetricsDAO/harmony_dbt/commit/47a8516b3c514fdd0cb4a86b8964d7c646d4f4c5
- name: dwome_well_sites
  group: gathered
  model: dwome_well_sites
  why: The first and second levels of the nested place are given each other's names, so village and municipality are swapped.
  source: https://github.com/DalgoT4D/dbt_atcef/commit/3544c5a
- name: nwelt_kayak_outlook
  group: gathered
  model: nwelt_fct_hire_timeseries
  why: The incremental cut-off is the table's latest day, which is a future outlook day, so later runs load nothing.
  source: https://github.com/moeabbas6/dbt_analytics_engine/commit/5b7808bfb12f7e7d90e62c0a20993579da188e65
- name: yyrel_or_swallows_tiers
  group: gathered
  model: yyrel_dim_lift_priority
  why: A misplaced bracket lets the first of three tiers catch every lift without a contract, whatever its age or site.
  source: https://github.com/wnl-icb-analytics/dbt-OLIDS/commit/8f35cae5c4a36a7d4440781939b4d38110a90188
- name: jymok_shop_reps
  group: gathered
  model: jymok_shop_rep_mapping
  why: The assignment table keeps earlier representatives too, so a reassigned shop appears more than once.
  source: https://github.com/makeadiff/dbt_mad/commit/0713bcf0363fad603c65b4b87a9a63bff690965d
- name: aymore_task_sync
  group: gathered
  model: aymore_tasks_base
  why: Rows are deduplicated and merged on a hash of their contents, so an edited task stays once per version.
  source: https://github.com/community-tech-alliance/dbt-cta/commit/9ffb77fb
- name: cyrow_aisle_codes
  group: gathered
  model: cyrow_aisle_codes
  why: The aisle is taken as the text before the first underscore, which cuts short aisles whose own name has an underscore.
  source: https://github.com/dbt-labs/dbt-project-evaluator/commit/aa382f6
- name: swarrow_list_setting_vs_text
  group: gathered
  model: swarrow_journeys_without_booking
  why: A list setting is compared with an empty string, so the optional keep-only filter is always on and keeps nothing.
  source: https://github.com/snowplow/dbt-snowplow-attribution/commit/f0fd576962cbcdcb7dd21efacbf1a8538ccd831b
- name: myrob_ferry_outlook
  group: gathered
  model: myrob_fct_fare_timeseries
  why: Days that have not happened yet are given takings of zero instead of NULL.
  source: https://github.com/moeabbas6/dbt_analytics_engine/commit/d09c0c13f7394113fb0a2cda4c8dd6ef34f46010
- name: pywet_backup_runs
  group: gathered
  model: pywet_backup_runs_base
  why: A run's environment name is joined to a schedule's installation name, so runs lose their schedule wherever the two names differ.
  source: https://github.com/meltano/squared/commit/95bc60be7cd17aec0a8340e74d630256b811b8c2
- name: hwent_next_bouquet
  group: gathered
  model: hwent_customer_next_bouquet
  why: Only dates strictly after the report date count as upcoming, so a customer whose bouquet is being packed or arrives that day shows no date or a later one.
  source: https://github.com/dbt-poiscaille/dbt_pipeline/commit/bbca7e3
- name: qwindle_renamed_in_dedupe
  group: gathered
  model: qwindle_promo_daily
  why: The latest-load dedupe partitions on the name as well as the id, so a renamed promotion keeps two rows for each re-sent day.
  source: https://github.com/310nutrition/310nutrition_etl_dbt/commit/a1ad0a0a79869f3e70513b33c8a0b71882228129
- name: fyrth_clinic_visits
  group: gathered
  model: fyrth_visits
  why: Species and age come only from the pet register, so visits that record them on the visit form instead come out NULL and Unknown.
  source: https://github.com/DalgoT4D/dbt_shofco/commit/e28be78
- name: vyrrel_time_in_dedupe_key
  group: gathered
  model: vyrrel_notice_firm_tags
  why: The id used for the dedupe includes a timestamp that differs by seconds between inbox copies of one notice, so the copies survive.
  source: https://github.com/slide-rule-tech/dbt-nexus/commit/b301a74aa23b17bbc9c224388611deecdb4eed9b
- name: jyfen_brake_codes
  group: gathered
  model: jyfen_int_brake_findings
  why: Two publishers use the same code group name and the model takes both lists, so findings outside the maker's list are included.
  source: https://github.com/ncl-icb-analytics/dbt-OLIDS/commit/741e921af7176d6f8e2c833f14fce83cf2c37bc9
  intent_only: true
- name: bywold_climber_status
  group: gathered
  model: bywold_climbers
  why: Anyone who never held a membership but once paid is called a customer however long ago that was, while ex-members lapse after 90 days.
  source: https://github.com/dbt-poiscaille/dbt_pipeline/commit/194fbf6
- name: gyldo_unit_costs
  group: gathered
  model: gyldo_lamps_costs
  why: The second company's cost model was copied from the first and kept its hard-coded company id.
  source: https://github.com/Bare-Barrel/dbt_project/commit/e07fe58e
  intent_only: true
- name: qyvern_price_units
  group: gathered
  model: qyvern_stg_shop_orders
  why: The source holds prices in cents and the model passes them on as whole currency, so revenue is a hundred times too high.
  source: https://github.com/willllow6/low6_dbt_azureeastus2/commit/424020c19341d78177aa6e6674ff4429a199b21b
  intent_only: true
- name: rwenna_missing_comma
  in_layout: true
  group: gathered
  model: rwenna_stock_ledger
  why: A missing comma turns the part id into an alias, so that column holds the depot name.
  source: https://github.com/swishbi/dbt_netsuite/commit/35098421ef784ccfe375809895f9c4ccd229f210
- name: iysto_fuel_stock
  group: gathered
  model: iysto_daily_fuel_stock
  why: The incremental run reads only the last three days, so the running totals start again from zero.
  source: https://github.com/MetricsDAO/harmony_dbt/commit/34df2400845990db16018e78d3ee3c77b10a7f6e
- name: zyndra_window_sees_only_batch
  group: gathered
  model: zyndra_rental_versions
  why: An incremental run computes lead() over the new export only, so the earlier version of a changed rental is never closed.
  source: https://github.com/TasmanAnalytics/tasman-dbt-revenuecat/commit/18cefca40e40f853312926a53b6b7dcc17e5eddd
- name: owtrik_mod_digest
  group: gathered
  model: owtrik_daily_digest
  why: The catalogue lists some sources under several entries, so their items are repeated in the digest text.
  source: https://github.com/meltano/squared/commit/02c544390b1ab608ed23721a61537a0a8e884b71
- name: iwbel_readers
  group: gathered
  model: iwbel_base_reader
  why: The language is read from a source column that is empty in every row, while the real value sits on the reader's card.
  source: https://github.com/ncl-icb-analytics/dbt-OLIDS/commit/503f8fdb1c9e187112af49433a4123dfd649fe64
- name: uylen_dedupe_on_contents
  group: gathered
  model: uylen_stg_handheld_log
  why: The dedupe partitions on the contents of a log entry instead of its id, so separate entries that look alike are lost.
  source: https://github.com/sira-ust/dbt-digital-data-platform/commit/3f32f0f1275af0d4a1d687e09b9bbfe37da3a4b2
- name: qyster_reads_wrong_model
  group: gathered
  model: qyster_flight_month_audience
  why: The monthly audience model selects from the daily per-spot model instead of the monthly one.
  source: https://github.com/resolute/dbt-models-media-template/commit/90c355b6fc749aaea6d92db5fa6718da6a2d9c15
- name: ewald_trainee_cases
  group: gathered
  model: ewald_trainees
  why: Records are merged by grouping on identity fields, so unrelated trainees with none of them filled in collapse into one per county.
  source: https://github.com/DalgoT4D/dbt_shofco/commit/67ad98c
- name: lydra_workshop_runs
  group: gathered
  model: lydra_dim_workshop
  why: The key is made of year and code, which two runs of a workshop can share, so different runs get one key.
  source: https://github.com/olufisayoa/curriculum_dbt_snowflake/commit/4126c72bd8c0d3cb782a8238adb9ac76e73777c8
- name: uwick_copies_disagree_on_time
  group: gathered
  model: uwick_lesson_member_links
  why: The time of a lesson is taken from each synced copy and not from its fixed slot, so a moved lesson lists its attendees twice.
  source: https://github.com/slide-rule-tech/dbt-nexus/commit/d45cb17637a7480431f0413ae54668c81c0e2948
  judged_on: uwick_lesson_attendance
- name: cywold_eco_scores
  group: gathered
  model: cywold_order_eco_scores
  why: Scores are matched with a contains test, so a short name also picks up the scores of longer names and the averages mix them.
  source: https://github.com/dbt-poiscaille/dbt_pipeline/commit/824726f
- name: twarl_stray_label
  group: gathered
  model: twarl_dim_checks
  why: One branch of a name-tidying CASE returns a stray letter instead of the checklist name.
  source: https://github.com/999999333/dbt_sfa/commit/5ef33620f68625661712da64c31e7a04ba353a3d
- name: twemble_padded_codes
  group: gathered
  model: twemble_stg_articles
  why: Some article codes arrive padded with spaces and are joined to trimmed codes, so those articles get no name.
  source: https://github.com/sira-ust/dbt-digital-data-platform/commit/3f32f0f1275af0d4a1d687e09b9bbfe37da3a4b2
  judged_on: twemble_int_articles
- name: wyssop_regex_whole_match
  group: gathered
  model: wyssop_quote_contacts
  why: regexp_extract is called without a group number and returns the whole match, so addresses and labels keep their angle brackets.
  source: https://github.com/slide-rule-tech/dbt-nexus/commit/9739e67a6fe7d3d98a6dea97dd7e925273ccc346
- name: vwost_unnest_alias
  group: gathered
  model: vwost_forms_by_intake
  why: The alias after unnest names the row and not the element, so every attribute looked up in the JSON list is NULL.
  source: https://github.com/slide-rule-tech/dbt-nexus/commit/9739e67a6fe7d3d98a6dea97dd7e925273ccc346
- name: oyzam_font_feedback
  group: gathered
  model: oyzam_font_feedback
  why: The catalogue has several entries for some font families, so their tickets and proposals are duplicated.
  source: https://github.com/meltano/squared/commit/e46be8544c3bd617dd47878f83380a4104425f7c
- name: eyrin_compost_spread
  group: gathered
  model: eyrin_compost_by_land
  why: Each grower's area is joined to every delivery before summing, so it is counted once per delivery.
  source: https://github.com/DalgoT4D/dbt_atcef/commit/f1df896
- name: oyblen_tractor_parts
  group: gathered
  model: oyblen_message_parts
  why: The incremental run looks back only two days, so messages that arrive later than that are never loaded.
  source: https://github.com/meltano/squared/commit/5411796a958ba770ae2ba23e70b51e5850e8bd26
- name: mwulk_teaware_lines
  group: gathered
  model: mwulk_fct_order_line
  why: An order's goods revenue is its highest list price times all its units, instead of each line's own price times its units.
  source: https://github.com/mcgeeandpartners/dbt_mcgee/commit/bc4605d53e626e1911a47b1b3a195fb5c8925c4f
- name: xwell_stale_group_names
  group: gathered
  model: xwell_int_safety_orders
  why: Most of the group names in the filter are not spelled as in the reference table, so orders of those groups are left out.
  source: https://github.com/wnl-icb-analytics/dbt-OLIDS/commit/94dcd8ec4a3718a0e49152e5df2d26119166766e
- name: sybrin_raw_id_vs_hashed_key
  group: gathered
  model: sybrin_stg_kiosks
  why: One side of a join carries the raw territory number and the other a hash of country and number, so no kiosk finds its territory.
  source: https://github.com/999999333/dbt_sfa/commit/626dfc13f952204021d65fb7c5299dccac9b9f42
  judged_on: sybrin_dim_kiosks
- name: rybold_blank_key_filter
  group: gathered
  model: rybold_dim_item
  why: A filter meant to drop items with neither identifier drops those that lack either one.
  source: https://github.com/310nutrition/310nutrition_etl_dbt/commit/0370ed3591b574d1c33372425f1fab9951cd6d92
- name: rylock_filter_undoes_left_join
  group: gathered
  model: rylock_guide_performance
  why: A not-null filter on the title from a left-joined table drops the figures of guides that have no row there.
  source: https://github.com/resolute/dbt-models-media-template/commit/e62172b6cccb2507c2a7cd55e79905c477e51d7b
- name: hyssop_open_order_prices
  group: gathered
  model: hyssop_line_amounts
  why: Unpaid lines are priced only where the amount is NULL, but staging has already turned missing amounts into 0, so they stay at 0.
  source: https://github.com/Bare-Barrel/dbt_project/commit/17d48fcb
- name: xylorn_empty_source_column
  group: gathered
  model: xylorn_base_reader
  why: The language is read from a source column that is never filled, though the linked cards hold it, so it is NULL for everyone.
  source: https://github.com/wnl-icb-analytics/dbt-OLIDS/commit/503f8fdb1c9e187112af49433a4123dfd649fe64
- name: bwold_library_towns
  group: gathered
  model: bwold_readers_by_town
  why: Towns are matched on postcode and a contains test of the name, so a town also matches a neighbour whose name is part of its own and appears under both codes.
  source: https://github.com/dataforgoodfr/13_odis/commit/8698861
- name: fwick_catalogue
  group: gathered
  model: fwick_dim_items
  why: One relisted SKU shares its listing with a live one and is not filtered out, so the dimension holds that listing and its key twice.
  source: https://github.com/Bare-Barrel/dbt_project/commit/896f1490
- name: nyvor_cabin_bookings
  group: gathered
  model: nyvor_fct_bookings
  why: Two flags are set to true whenever they are not NULL, but upstream has already turned NULL into false, so every row is true.
  source: https://github.com/moeabbas6/dbt_analytics_engine/commit/ff17a8da0dbc918b5f10e8e00737dedd9362bdb3
- name: ywaith_filter_on_unfilled_date
  group: gathered
  model: ywaith_dim_pupil
  why: Addresses are filtered on a start date that the source never fills, so no pupil gets a zone.
  source: https://github.com/wnl-icb-analytics/dbt-OLIDS/commit/84afaa3e6ee8642dbdf7340d071eaa3808dec972
- name: cwist_pumps_2025
  group: gathered
  model: cwist_pumps_2025
  why: This year's pumps are joined to last year's review table, whose ids never match, so the model is empty.
  source: https://github.com/DalgoT4D/dbt_atcef/commit/cd55947
- name: eywold_array_zones
  group: gathered
  model: eywold_arrays_with_zones
  why: Every column is picked by largest overlap, which is NULL for arrays outside all zones, so those lose even their own attributes.
  source: https://github.com/cagov/data-infrastructure/commit/fca5d58
- name: vymet_attribute_name_mismatch
  group: gathered
  model: vymet_credited_contacts
  why: A hand-written list of attribute names has a shortened name that neither the CASE nor the rules use, so rules on that attribute never match.
  source: https://github.com/TasmanAnalytics/tasman-dbt-mta/commit/f67dd1e5417f30b03c4a2cc2bc884ac4cfa6afc4
- name: tyndle_trim_one_copy
  group: gathered
  model: tyndle_journeys_to_donation
  why: The limit on journey length is applied to the plain journey but not to its condensed copy, which keeps the older steps.
  source: https://github.com/snowplow/dbt-snowplow-attribution/commit/ff4efc5caf7ded3d461ecdf76606171d6796f809
- name: hywold_pupil_flows
  group: gathered
  model: hywold_pupil_flows
  why: Pupils who study in their own town are kept as flows between towns and swamp the real ones.
  source: https://github.com/dataforgoodfr/13_odis/commit/a0cc605
  intent_only: true
- name: pwarn_fabric_cuts
  group: gathered
  model: pwarn_cuts
  why: The length used by a cut is read from a counter that accumulates over the whole roll.
  source: https://github.com/MetricsDAO/harmony_dbt/commit/35e1d99ce7d1109431c8cb5e651b5a971ed61c92
- name: bwarl_shared_locations
  group: gathered
  model: bwarl_shared_locations
  why: The location is concatenated from a host that is often NULL, so all host-less mounts fall into one NULL group and are reported as sharing a place.
  source: https://github.com/dbt-labs/dbt-project-evaluator/commit/b213073
- name: dywold_port_register
  group: gathered
  model: dywold_ports
  why: The official register omits two ports that report cargo, so their rows get no coast and drop out of totals by coast.
  source: https://github.com/Ddscully/dlt-dbt-duckdb-evidence/commit/1f8048e
  judged_on: dywold_port_years
- name: zymbal_union_branch_lacks_columns
  group: gathered
  model: zymbal_prep_reel_clips
  why: One branch of a union by name leaves out three measures that its source has, so they are NULL for that network in the rollup.
  source: https://github.com/resolute/dbt-models-media-template/commit/4d0f474177d28013477d8adef8544b21fdfb022c
  judged_on: zymbal_clips_lifetime
