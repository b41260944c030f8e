select feed_date, channel, store_id, product_id, price, offer_price, discount_percent
from {{ ref('raw_optician_feed_offers') }}
