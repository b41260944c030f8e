select car_id, plate, scrapped_year, is_demo
from {{ ref('raw_fleet_cars') }}
