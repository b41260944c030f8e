select scheme, household_id, reason, built_at
from {{ ref('raw_grant_eligibility') }}
