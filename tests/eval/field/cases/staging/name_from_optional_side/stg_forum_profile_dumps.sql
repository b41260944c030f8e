select user_id, handle, email, dumped_at
from {{ ref('raw_forum_profile_dumps') }}
