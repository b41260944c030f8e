select line_id, sold_on, revenue
from {{ ref('raw_hamper_sales') }}
