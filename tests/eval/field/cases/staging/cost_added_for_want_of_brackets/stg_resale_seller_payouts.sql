select order_id, order_date, marketplace, seller_share
from {{ ref('raw_resale_seller_payouts') }}
