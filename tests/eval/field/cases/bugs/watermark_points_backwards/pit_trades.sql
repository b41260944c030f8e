{{ config(materialized='incremental', unique_key='trade_ref') }}
select
    trade_ref, traded_at, market, side, price, lots,
    round(price * lots, 2) as notional,
    loaded_at
from {{ ref('stg_pit_trade_feed') }}
where 1 = 1
{% if is_incremental() %}
    and loaded_at <= (select max(loaded_at) from {{ this }})
{% endif %}
