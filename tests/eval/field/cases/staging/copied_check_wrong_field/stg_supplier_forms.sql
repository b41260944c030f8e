select supplier_id, contact, phone, town
from {{ ref('raw_supplier_forms') }}
