select used_on, utility, units
from {{ ref('raw_campus_meter_days') }}
