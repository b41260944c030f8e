with tips as (
    select tx_id, sum(amount) as amount from {{ ref('stg_sprintnet_tip_transfers') }} group by 1
)
select
    txs.tx_id, txs.sent_on, txs.succeeded,
    txs.fee_nanos / 1e9 as fee, txs.fee_nanos / 1e9 * prices.price as fee_usd,
    tips.amount / 1e9 as tip, tips.amount / 1e9 * prices.price as tip_usd
from {{ ref('stg_sprintnet_txs') }} as txs
left join tips on txs.tx_id = tips.tx_id
left join {{ ref('stg_sprintnet_prices') }} as prices on txs.sent_on = prices.price_date
