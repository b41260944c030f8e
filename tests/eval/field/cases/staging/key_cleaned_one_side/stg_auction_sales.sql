select lot_id, docket, sold_on, price
from {{ ref('raw_auction_sales') }}
