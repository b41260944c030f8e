/* Every kind of edit that the search tries. */
#include "agents/search/candidate.h"

extern const struct candidate candidate_tie_breaker, candidate_named_zone;
extern const struct candidate candidate_null_safe_exclusion;
extern const struct candidate candidate_count_matches, candidate_count_distinct,
    candidate_count_again, candidate_weight_average, candidate_from_one_row,
    candidate_keep_equal_amounts, candidate_whole_last_day, candidate_bracket_alternatives,
    candidate_partition_key, candidate_whole_frame, candidate_range_frame,
    candidate_shift_by_period, candidate_complete_order, candidate_guard_denominator,
    candidate_order_as_number, candidate_keep_fraction;
extern const struct candidate candidate_complete_key, candidate_close_range, candidate_regroup,
    candidate_aggregate_side, candidate_keep_one, candidate_dedupe_partition, candidate_fill_key;

extern const struct candidate candidate_null_safe_key, candidate_label_total, candidate_null_branch,
    candidate_respell_keys, candidate_keep_unmatched, candidate_condition_into_on,
    candidate_literal_of_data, candidate_key_of_data, candidate_none_for_null, candidate_other_slot,
    candidate_null_for_blank, candidate_reorder_arms, candidate_count_passing,
    candidate_biting_filter, candidate_drop_group_key;

const struct candidate *const candidates[] = {
    &candidate_null_safe_exclusion,
    &candidate_null_safe_key,
    &candidate_label_total,
    &candidate_null_branch,
    &candidate_respell_keys,
    &candidate_keep_unmatched,
    &candidate_condition_into_on,
    &candidate_literal_of_data,
    &candidate_key_of_data,
    &candidate_none_for_null,
    &candidate_other_slot,
    &candidate_null_for_blank,
    &candidate_reorder_arms,
    &candidate_count_passing,
    &candidate_biting_filter,
    &candidate_drop_group_key,
    &candidate_count_matches,
    &candidate_count_distinct,
    &candidate_count_again,
    &candidate_weight_average,
    &candidate_from_one_row,
    &candidate_keep_equal_amounts,
    &candidate_whole_last_day,
    &candidate_bracket_alternatives,
    &candidate_partition_key,
    &candidate_whole_frame,
    &candidate_range_frame,
    &candidate_shift_by_period,
    &candidate_complete_order,
    &candidate_guard_denominator,
    &candidate_order_as_number,
    &candidate_keep_fraction,
    &candidate_complete_key,
    &candidate_close_range,
    &candidate_regroup,
    &candidate_aggregate_side,
    &candidate_keep_one,
    &candidate_dedupe_partition,
    &candidate_fill_key,
    &candidate_tie_breaker,
    &candidate_named_zone,
    NULL,
};
