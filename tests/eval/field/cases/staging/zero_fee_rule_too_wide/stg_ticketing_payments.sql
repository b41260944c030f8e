select payment_id, paid_on, provider, method, amount, provider_fee
from {{ ref('raw_ticketing_payments') }}
