select tx_id, amount
from {{ ref('raw_sprintnet_tip_transfers') }}
