select swap_id, swapped_at, token_in, token_out, units_in, units_out
from {{ ref('raw_barter_swaps') }}
