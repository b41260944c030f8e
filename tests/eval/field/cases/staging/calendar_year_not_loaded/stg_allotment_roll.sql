select plot_no, season, is_live
from {{ ref('raw_allotment_roll') }}
