select
    logs.log_id, logs.logged_at, issuers.symbol,
    json_extract_string(logs.payload, '$.to') as to_account,
    coalesce(
        cast(json_extract_string(logs.payload, '$.value') as double) / pow(10, issuers.decimals),
        cast(json_extract_string(logs.payload, '$._value') as double) / pow(10, issuers.decimals),
        cast(json_extract_string(logs.payload, '$.amount') as double) / pow(10, issuers.decimals),
        cast(json_extract_string(logs.payload, '$._amount') as double) / pow(10, issuers.decimals),
        0
    ) as amount
from {{ ref('stg_voucher_event_logs') }} as logs
inner join {{ ref('stg_voucher_issuers') }} as issuers on logs.issuer_id = issuers.issuer_id
where logs.event_name = 'Transfer'
