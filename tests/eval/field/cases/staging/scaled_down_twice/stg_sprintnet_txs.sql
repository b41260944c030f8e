select tx_id, sent_on, fee_nanos, succeeded
from {{ ref('raw_sprintnet_txs') }}
