select day
from {{ ref('raw_silo_days') }}
