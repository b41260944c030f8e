select quoted_on, pack, base_product, cubic_m
from {{ ref('raw_timber_pack_sizes') }}
