select customer_id, 0 as order_id, signed_up_on as happened_on
from {{ ref('stg_customers') }}

union all

select order_id, customer_id, ordered_on as happened_on
from {{ ref('stg_orders') }}
