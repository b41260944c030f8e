select policy_no, term, line_no, driver
from {{ ref('raw_policy_drivers') }}
