select gift_id, donor_id, gift_date, channel, is_recurring, amount
from {{ ref('raw_wildlife_gifts') }}
