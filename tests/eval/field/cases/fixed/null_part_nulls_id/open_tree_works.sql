select
    tree_tag || coalesce(order_no, '') as row_id,
    tree_tag, order_no, issued_on, work
from {{ ref('stg_tree_work_orders') }}
