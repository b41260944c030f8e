select scheme, household_id, installed_on
from {{ ref('raw_grant_installs') }}
