select invoice_id, issued_on, stall_id, invoice_kind, order_id, amount
from {{ ref('raw_stall_invoices') }}
