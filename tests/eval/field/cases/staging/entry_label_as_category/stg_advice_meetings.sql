select meeting_id, client_id, held_at, mode_text
from {{ ref('raw_advice_meetings') }}
