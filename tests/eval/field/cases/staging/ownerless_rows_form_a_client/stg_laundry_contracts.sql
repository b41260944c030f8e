select contract_id, client_id, starts_on, ends_on, created_at
from {{ ref('raw_laundry_contracts') }}
