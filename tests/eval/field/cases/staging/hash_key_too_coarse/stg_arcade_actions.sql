select match_code, action, sent_at, params
from {{ ref('raw_arcade_actions') }}
