select quoted_on, product, price
from {{ ref('raw_timber_broker_quotes') }}
