with latest as (
    select pupil_id, origin, school_code, seen_on
    from {{ ref('stg_pupil_school_sightings') }}
    qualify row_number() over (partition by pupil_id order by seen_on desc, origin = 'register' desc) = 1
)
select latest.pupil_id, latest.origin, latest.school_code, latest.seen_on
from latest
