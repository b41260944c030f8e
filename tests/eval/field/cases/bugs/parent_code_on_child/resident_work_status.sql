select note_id, resident_id, noted_on, topic, topic = 'EMPLOYED' as is_employed
from {{ ref('stg_resident_notes') }}
where topic in ('EMPLOYED', 'SEEKING', 'RETIRED')
    and noted_on is not null
