select order_id, order_date, marketplace, gross_sales, delivery_income, partner_fee, delivery_cost
from {{ ref('raw_resale_orders') }}
