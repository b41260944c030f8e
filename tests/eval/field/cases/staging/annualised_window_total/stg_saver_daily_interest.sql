select account_id, day, balance, interest
from {{ ref('raw_saver_daily_interest') }}
