select
    md5(cast(invoices.invoice_id as varchar)) as invoice_key,
    clients.client_id, clients.client_name, projects.project_name,
    row_number() over (partition by clients.client_id order by invoices.sent_on, invoices.invoice_id) as invoice_sequence,
    min(invoices.sent_on) over (partition by clients.client_id) as first_invoiced_on,
    invoices.billing_system, invoices.sent_on, invoices.amount
from {{ ref('stg_studio_invoices') }} as invoices
join {{ ref('stg_studio_clients') }} as clients on invoices.client_id = clients.client_id
join {{ ref('stg_studio_projects') }} as projects on invoices.project_id = projects.project_id
