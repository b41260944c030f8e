select email, treatment, expires_on
from {{ ref('stg_spa_credits') }}
where email is not null
    and (expires_on is null or expires_on >= date '2025-07-01')
