select
    l.lift_id,
    l.age_years,
    l.serves_care_home,
    coalesce(c.has_contract, false) as has_contract,
    coalesce(i.is_in_date, false) as has_valid_inspection,
    case
        when l.age_years between 0 and 6 then 'Low'
        when l.age_years between 7 and 12 then 'Medium'
        else 'High'
    end as wear_risk,
    case
        when l.has_open_fault then 1
        when l.age_years between 0 and 6 then 9
        when coalesce(c.is_opted_out, false) then 5
        when (coalesce(c.has_contract, false) = false or coalesce(i.is_in_date, false) = false) and l.serves_care_home then 2
        when (coalesce(c.has_contract, false) = false or coalesce(i.is_in_date, false) = false) and l.age_years between 13 and 60 then 3
        when (coalesce(c.has_contract, false) = false or coalesce(i.is_in_date, false) = false) and l.age_years between 7 and 12 then 4
        when c.has_contract and i.is_in_date and l.serves_care_home then 6
        when c.has_contract and i.is_in_date and l.age_years between 7 and 12 then 7
        when c.has_contract and i.is_in_date and l.age_years between 13 and 60 then 8
    end as visit_order
from {{ ref('yyrel_lifts') }} as l
left join {{ ref('yyrel_contracts') }} as c on l.lift_id = c.lift_id
left join {{ ref('yyrel_inspections') }} as i on l.lift_id = i.lift_id
