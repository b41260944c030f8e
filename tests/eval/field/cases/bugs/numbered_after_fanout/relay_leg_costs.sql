with dispatched as (
    select handovers.job_id, handovers.step_no, handovers.carrier
    from {{ ref('stg_relay_handovers') }} as handovers
    inner join {{ ref('stg_relay_dispatch_calls') }} as calls on handovers.job_id = calls.job_id
),
numbered as (
    select job_id, carrier, row_number() over (partition by job_id order by step_no) as leg_no
    from dispatched
)
select fees.job_id, fees.leg_no, numbered.carrier, fees.fee
from {{ ref('stg_relay_leg_fees') }} as fees
inner join numbered on fees.job_id = numbered.job_id and fees.leg_no = numbered.leg_no
