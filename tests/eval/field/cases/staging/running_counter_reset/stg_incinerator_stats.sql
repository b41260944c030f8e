select stat_date, loads, burned_total
from {{ ref('raw_incinerator_stats') }}
