{{ config(materialized='ephemeral') }}

select
    order_id,
    sum(quantity) as books,
    sum(quantity * price) as amount
from {{ ref('stg_order_lines') }}
group by 1
