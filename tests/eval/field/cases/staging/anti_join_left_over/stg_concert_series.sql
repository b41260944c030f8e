select series_code, title
from {{ ref('raw_concert_series') }}
