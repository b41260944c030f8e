select usage_date, trips, tolls_native
from {{ ref('raw_tollway_usage') }}
