-- One row per port and year.
select c.port_code, p.port_name, p.coast, p.size_class, c.year, c.cargo_kt, v.vessel_calls
from {{ ref('dywold_cargo') }} as c
left join {{ ref('dywold_calls') }} as v on c.port_code = v.port_code and c.year = v.year
left join {{ ref('dywold_ports') }} as p on c.port_code = p.port_code
