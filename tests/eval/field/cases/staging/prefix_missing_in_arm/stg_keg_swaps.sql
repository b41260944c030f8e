select swap_id, from_pub_id, to_pub_id, scanned_tag, kegs
from {{ ref('raw_keg_swaps') }}
