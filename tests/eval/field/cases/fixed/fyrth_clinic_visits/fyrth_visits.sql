with forms as (
    select visit_id, pet_id, visited_on, branch_code, reason, pet_species, stated_age
    from {{ ref('fyrth_raw_visits') }}
)

select distinct
    forms.visit_id,
    forms.pet_id,
    forms.visited_on,
    forms.reason,
    coalesce(pets.species, forms.pet_species) as pet_species,
    coalesce(pets.age, forms.stated_age) as pet_age,
    case
        when coalesce(pets.age, forms.stated_age) < 2 then 'Under 2'
        when coalesce(pets.age, forms.stated_age) between 2 and 7 then '2 to 7'
        when coalesce(pets.age, forms.stated_age) > 7 then 'Over 7'
        else 'Unknown'
    end as age_band,
    branches.branch_name as branch
from forms
left join {{ ref('fyrth_pets') }} as pets
    on forms.pet_id = pets.pet_id
left join {{ ref('fyrth_branches') }} as branches
    on forms.branch_code = branches.branch_code
