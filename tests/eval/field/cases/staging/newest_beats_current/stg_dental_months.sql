select month_end
from {{ ref('raw_dental_months') }}
