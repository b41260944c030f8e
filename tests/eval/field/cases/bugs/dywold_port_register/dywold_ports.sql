-- Port dimension from the national register.
select
    id as port_code,
    name as port_name,
    coast_value as coast,
    size_value as size_class
from {{ ref('dywold_raw_register') }}
where coast_value <> 'Totals'
