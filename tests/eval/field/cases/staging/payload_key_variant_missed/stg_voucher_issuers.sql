select issuer_id, symbol, decimals
from {{ ref('raw_voucher_issuers') }}
