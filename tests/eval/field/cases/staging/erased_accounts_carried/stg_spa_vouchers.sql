select voucher_id, holder_email, expires_on, sessions_left
from {{ ref('raw_spa_vouchers') }}
