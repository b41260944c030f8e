with spend as (
    select payments.paid_on, coalesce(labels.merchant, 'Unknown') as merchant, count(*) as payments, sum(payments.amount) as amount
    from {{ ref('stg_card_spend') }} as payments
    left join {{ ref('stg_terminal_labels') }} as labels on payments.terminal = labels.terminal
    group by 1, 2
),
sectors as (
    select merchant, max(sector) as sector from {{ ref('stg_terminal_labels') }} group by merchant
)
select spend.paid_on, spend.merchant, sectors.sector, spend.payments, spend.amount
from spend
left join sectors on spend.merchant = sectors.merchant
