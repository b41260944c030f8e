with forms as (
    select visit_id, pet_id, visited_on, branch_code, reason
    from {{ ref('fyrth_raw_visits') }}
)

select distinct
    forms.visit_id,
    forms.pet_id,
    forms.visited_on,
    forms.reason,
    pets.species as pet_species,
    pets.age as pet_age,
    case
        when pets.age < 2 then 'Under 2'
        when pets.age between 2 and 7 then '2 to 7'
        when pets.age > 7 then 'Over 7'
        else 'Unknown'
    end as age_band,
    branches.branch_name as branch
from forms
left join {{ ref('fyrth_pets') }} as pets
    on forms.pet_id = pets.pet_id
left join {{ ref('fyrth_branches') }} as branches
    on forms.branch_code = branches.branch_code
