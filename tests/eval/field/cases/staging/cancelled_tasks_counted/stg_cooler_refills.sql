select refill_id, cooler_id, refilled_at, product_id, quantity, task_status
from {{ ref('raw_cooler_refills') }}
