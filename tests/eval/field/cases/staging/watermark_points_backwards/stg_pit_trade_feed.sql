select trade_ref, traded_at, market, side, price, lots, loaded_at
from {{ ref('raw_pit_trade_feed') }}
