select runner_id, lower(email) as email
from {{ ref('raw_runners') }}
