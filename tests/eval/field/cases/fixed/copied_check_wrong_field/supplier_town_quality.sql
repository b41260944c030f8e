select distinct
    supplier_id,
    'TOWN' as field_name,
    case when town is null then 'missing' else 'filled' end as verdict,
    cast(town as varchar) as field_value
from {{ ref('stg_supplier_forms') }}
