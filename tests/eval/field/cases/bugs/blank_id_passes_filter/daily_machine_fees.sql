select cast(closed_at as date) as fee_date, machine_id, count(*) as jobs, sum(fee) as total_fee
from {{ ref('stg_workshop_jobs') }}
where machine_id is not null
group by 1, 2
