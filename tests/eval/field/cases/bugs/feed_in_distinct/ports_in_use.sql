with seen as (
    select distinct from_port as port_code, feed from {{ ref('stg_freight_legs') }}
    union
    select distinct to_port, feed from {{ ref('stg_freight_legs') }}
)
select register.port_code as port_id, register.port_name, seen.feed
from {{ ref('stg_port_register') }} as register
inner join seen on register.port_code = seen.port_code
