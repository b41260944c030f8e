select user_id, handle, external_id
from {{ ref('raw_forum_external_ids') }}
