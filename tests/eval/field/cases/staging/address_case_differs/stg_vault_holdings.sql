select held_on, asset_ref, units
from {{ ref('raw_vault_holdings') }}
