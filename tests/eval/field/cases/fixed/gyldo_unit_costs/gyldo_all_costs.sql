select * from {{ ref('gyldo_rugs_costs') }}
union all
select * from {{ ref('gyldo_lamps_costs') }}
