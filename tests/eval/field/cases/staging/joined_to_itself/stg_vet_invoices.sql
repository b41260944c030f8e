select invoice_id, visit_type, amount
from {{ ref('raw_vet_invoices') }}
