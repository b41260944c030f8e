with ranked as (
    select
        kiln_id, observed_at, gas_flow,
        row_number() over (partition by kiln_id, observed_at order by saved_at desc) as position
    from {{ ref('raw_kiln_log') }}
    where channel in ('main_burner', 'boost_burner')
)
select kiln_id, observed_at, gas_flow
from ranked
where position = 1
