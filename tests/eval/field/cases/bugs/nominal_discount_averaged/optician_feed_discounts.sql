select
    feed_date, channel, store_id,
    count(*) as offers, count(distinct product_id) as products,
    round(avg(discount_percent), 1) as mean_discount_percent,
    round(median(discount_percent), 1) as median_discount_percent
from {{ ref('stg_optician_feed_offers') }}
group by 1, 2, 3
