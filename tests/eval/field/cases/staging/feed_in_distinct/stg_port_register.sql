select port_code, port_name
from {{ ref('raw_port_register') }}
