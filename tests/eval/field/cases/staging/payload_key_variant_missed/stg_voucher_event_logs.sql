select log_id, logged_at, issuer_id, event_name, payload
from {{ ref('raw_voucher_event_logs') }}
