select cabinet_id, has_card_reader
from {{ ref('raw_bakery_cabinets') }}
