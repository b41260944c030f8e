select
    paid_on, provider, method,
    count(*) as payments, round(sum(amount), 2) as amount, round(sum(provider_fee), 2) as provider_fees,
    sum(case when provider_fee != 0 then 1 else 0 end) as billable_payments,
    round(sum(case when provider_fee != 0 then amount else 0 end), 2) as billable_amount
from {{ ref('stg_ticketing_payments') }}
group by 1, 2, 3
