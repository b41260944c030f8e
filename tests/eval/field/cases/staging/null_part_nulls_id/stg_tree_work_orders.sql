select tree_tag, order_no, issued_on, work
from {{ ref('raw_tree_work_orders') }}
