select contract_id, app_name
from {{ ref('raw_ledgerline_apps') }}
