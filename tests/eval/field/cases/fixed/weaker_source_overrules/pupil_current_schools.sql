with latest as (
    select pupil_id, origin, school_code, seen_on
    from {{ ref('stg_pupil_school_sightings') }}
    qualify row_number() over (partition by pupil_id order by seen_on desc, origin = 'register' desc) = 1
)
select latest.pupil_id, latest.origin, latest.school_code, latest.seen_on
from latest
left join {{ ref('stg_county_schools') }} as schools on latest.school_code = schools.school_code
left join {{ ref('stg_county_roll') }} as roll on latest.pupil_id = roll.pupil_id
where latest.origin = 'register' or schools.school_code is null or roll.pupil_id is not null
