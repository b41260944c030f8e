select note_id, resident_id, noted_on, age_at_note, topic
from {{ ref('raw_resident_notes') }}
