select payment_id, paid_on, terminal, amount
from {{ ref('raw_card_spend') }}
