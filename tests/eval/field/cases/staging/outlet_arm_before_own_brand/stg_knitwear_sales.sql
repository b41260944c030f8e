select sale_id, sale_name
from {{ ref('raw_knitwear_sales') }}
