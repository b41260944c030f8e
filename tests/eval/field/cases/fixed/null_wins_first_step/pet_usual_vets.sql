with by_checkup as (
    select pet_id, vet_id, 1 as step, sum(fee) as fees
    from {{ ref('stg_kennel_visits') }}
    where visit_kind = 'checkup' and vet_id is not null
    group by pet_id, vet_id
),
by_other as (
    select pet_id, vet_id, 2 as step, sum(fee) as fees
    from {{ ref('stg_kennel_visits') }}
    where pet_id not in (select pet_id from by_checkup) and vet_id is not null
    group by pet_id, vet_id
),
candidates as (
    select * from by_checkup
    union all
    select * from by_other
)
select pet_id, vet_id, step, round(fees, 2) as fees
from candidates
qualify row_number() over (partition by pet_id order by step, fees desc, vet_id) = 1
