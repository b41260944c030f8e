select concert_code, title
from {{ ref('raw_concerts') }}
