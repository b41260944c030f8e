select invoice_id, billing_system, client_id, project_id, sent_on, amount
from {{ ref('raw_studio_invoices') }}
