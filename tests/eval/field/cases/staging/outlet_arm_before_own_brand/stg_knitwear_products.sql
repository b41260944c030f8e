select product_id, brand, department
from {{ ref('raw_knitwear_products') }}
