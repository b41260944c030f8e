with facility as (
    select
        claims.stay_id, max(claims.facility_id) as facility_id,
        count(distinct claims.facility_id) as facility_count
    from {{ ref('stg_rehab_stay_claims') }} as claims
    group by claims.stay_id
)
select
    stays.stay_id, stays.person_id, stays.admitted_on, stays.nights,
    facility.facility_id, names.facility_name, stays.total_paid
from {{ ref('stg_rehab_stays') }} as stays
left join facility on stays.stay_id = facility.stay_id
left join {{ ref('stg_rehab_facilities') }} as names on facility.facility_id = names.facility_id
