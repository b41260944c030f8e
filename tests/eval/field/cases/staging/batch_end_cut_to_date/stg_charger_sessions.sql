select session_id, charger_id, ended_at, kwh
from {{ ref('raw_charger_sessions') }}
