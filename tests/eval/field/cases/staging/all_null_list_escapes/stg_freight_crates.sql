select crate_id, declared_class
from {{ ref('raw_freight_crates') }}
