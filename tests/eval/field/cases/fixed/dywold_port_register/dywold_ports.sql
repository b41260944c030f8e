-- Port dimension from the national register.
select
    id as port_code,
    name as port_name,
    coast_value as coast,
    size_value as size_class
from {{ ref('dywold_raw_register') }}
where coast_value <> 'Totals'
union all
select * from (values
    ('QIS', 'Port QI', 'South coast', 'major'),
    ('QFW', 'Port QF', 'Estuary', null)
) as extra (port_code, port_name, coast, size_class)
where port_code not in (select id from {{ ref('dywold_raw_register') }})
