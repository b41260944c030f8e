select delivery_id, pub_id, tag_code, kegs
from {{ ref('raw_keg_deliveries') }}
