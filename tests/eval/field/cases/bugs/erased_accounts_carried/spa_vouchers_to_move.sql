select voucher_id, holder_email, expires_on, sessions_left
from {{ ref('stg_spa_vouchers') }}
where holder_email is not null
    and (expires_on is null or expires_on >= date '2025-03-01')
