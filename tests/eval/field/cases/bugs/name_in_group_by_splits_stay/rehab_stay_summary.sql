with facility as (
    select
        claims.stay_id, max(claims.facility_id) as facility_id, names.facility_name,
        count(distinct claims.facility_id) as facility_count
    from {{ ref('stg_rehab_stay_claims') }} as claims
    left join {{ ref('stg_rehab_facilities') }} as names on claims.facility_id = names.facility_id
    group by claims.stay_id, names.facility_name
)
select
    stays.stay_id, stays.person_id, stays.admitted_on, stays.nights,
    facility.facility_id, facility.facility_name, stays.total_paid
from {{ ref('stg_rehab_stays') }} as stays
left join facility on stays.stay_id = facility.stay_id
