select price_id, concert_code, series_code, price, is_active
from {{ ref('raw_box_office_prices') }}
