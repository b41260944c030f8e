select calendar_date
from {{ ref('raw_trading_days') }}
