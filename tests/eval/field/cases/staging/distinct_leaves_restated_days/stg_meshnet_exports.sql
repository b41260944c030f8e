select metric_date, exported_on, uploads, active_users, fees_base_units
from {{ ref('raw_meshnet_exports') }}
