select customer_id, 0 as order_id, signed_up_on as happened_on from {{ ref('stg_customers') }}
union all
select customer_id, order_id, ordered_on as happened_on from {{ ref('stg_orders') }}
