select credit_id, email, treatment, expires_on
from {{ ref('raw_spa_credits') }}
