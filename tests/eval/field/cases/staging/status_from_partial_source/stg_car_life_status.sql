select car_id, is_scrapped
from {{ ref('raw_car_life_status') }}
