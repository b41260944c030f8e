select sighting_id, pupil_id, origin, school_code, seen_on
from {{ ref('raw_pupil_school_sightings') }}
