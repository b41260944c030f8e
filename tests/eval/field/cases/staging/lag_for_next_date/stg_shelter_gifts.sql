select gift_id, donor_id, gift_date, amount
from {{ ref('raw_shelter_gifts') }}
