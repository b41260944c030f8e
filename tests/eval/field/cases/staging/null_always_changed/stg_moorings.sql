select mooring_code, boat_name, basin, length_m, exported_on
from {{ ref('raw_moorings') }}
