select posting_id, order_id, parcel_id, posting_kind, amount
from {{ ref('raw_herbal_postings') }}
