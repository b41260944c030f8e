with seen as (
    select distinct from_port as port_code from {{ ref('stg_freight_legs') }}
    union
    select distinct to_port from {{ ref('stg_freight_legs') }}
)
select register.port_code as port_id, register.port_name, cast(null as varchar) as feed
from {{ ref('stg_port_register') }} as register
inner join seen on register.port_code = seen.port_code
