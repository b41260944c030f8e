select tip_date, tip_fees, tip_count
from {{ ref('raw_tollway_priority_tips') }}
