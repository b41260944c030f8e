select singer_id, month_end, branch
from {{ ref('raw_choir_member_months') }}
