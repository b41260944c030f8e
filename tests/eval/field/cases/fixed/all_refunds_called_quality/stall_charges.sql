with invoices as (
    select * from {{ ref('stg_stall_invoices') }}
    where invoice_kind in ('cancel_fine', 'refund_charge') and issued_on >= date '2025-01-01'
)
select
    invoice_id, issued_on, stall_id,
    case when invoice_kind = 'cancel_fine' then 'cancellation' else 'quality refund' end as charge_type,
    amount
from invoices
where invoice_kind = 'cancel_fine'
    or order_id in (select order_id from {{ ref('stg_stall_orders') }} where refund_reason = 'quality')
