select contract_id, tag_family, tag_value
from {{ ref('raw_laundry_contract_tags') }}
