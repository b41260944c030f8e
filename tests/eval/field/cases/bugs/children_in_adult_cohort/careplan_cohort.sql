select
    people.person_id, people.network_code, people.age, activity.conditions, activity.clinic_visits,
    activity.conditions >= 2 and activity.clinic_visits >= 3 as is_eligible
from {{ ref('stg_careplan_activity') }} as activity
left join {{ ref('stg_careplan_people') }} as people on activity.person_id = people.person_id
where not people.is_deceased
    and people.network_code in (select network_code from {{ ref('stg_careplan_networks') }})
