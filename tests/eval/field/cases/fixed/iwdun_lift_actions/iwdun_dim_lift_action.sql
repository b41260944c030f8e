select
    l.lift_id,
    l.age_years,
    l.serves_care_home,
    coalesce(p.has_plan, false) as has_plan,
    coalesce(c.is_valid, false) as has_valid_certificate,
    case when l.age_years <= 3 then 'Low' when l.age_years <= 10 then 'Medium' else 'High' end as wear_risk,
    case
        when l.has_open_fault then 1
        when l.age_years between 0 and 3 then 9
        when coalesce(p.is_declined, false) then 5
        when (not coalesce(p.has_plan, false) or not coalesce(c.is_valid, false)) and l.serves_care_home then 2
        when (not coalesce(p.has_plan, false) or not coalesce(c.is_valid, false)) and l.age_years between 11 and 60 then 3
        when (not coalesce(p.has_plan, false) or not coalesce(c.is_valid, false)) and l.age_years between 4 and 10 then 4
        when p.has_plan and c.is_valid and l.serves_care_home then 6
        when p.has_plan and c.is_valid and l.age_years between 4 and 10 then 7
        when p.has_plan and c.is_valid and l.age_years between 11 and 60 then 8
    end as visit_priority
from {{ ref('iwdun_lifts') }} l
left join {{ ref('iwdun_plans') }} p on l.lift_id = p.lift_id
left join {{ ref('iwdun_certificates') }} c on l.lift_id = c.lift_id
