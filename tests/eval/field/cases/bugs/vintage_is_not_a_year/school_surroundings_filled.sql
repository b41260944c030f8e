select schools.school_id, schools.year, radon.radon, air.air_index
from {{ ref('stg_school_years') }} as schools
inner join {{ ref('stg_school_data_vintages') }} as vintages on schools.year = vintages.year
left join {{ ref('stg_school_surroundings') }} as radon
    on schools.school_id = radon.school_id and vintages.radon_vintage = radon.year
left join {{ ref('stg_school_surroundings') }} as air
    on schools.school_id = air.school_id and vintages.air_vintage = air.year
