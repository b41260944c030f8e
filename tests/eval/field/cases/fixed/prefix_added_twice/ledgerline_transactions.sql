with fees as (
    select call_hash, max(amount) as fee, max(usd_amount) as fee_usd
    from {{ ref('stg_ledgerline_movements') }}
    where movement_kind = 'fee'
    group by 1
)
select
    calls.call_hash, calls.called_at, cast(calls.called_at as date) as call_date, calls.sender,
    fees.fee, fees.fee_usd, apps.app_name
from {{ ref('stg_ledgerline_calls') }} as calls
left join fees on calls.call_hash = fees.call_hash
left join {{ ref('stg_ledgerline_apps') }} as apps on calls.contract_id = apps.contract_id
