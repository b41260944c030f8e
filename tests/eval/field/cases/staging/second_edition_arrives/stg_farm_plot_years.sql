select plot_id, district, crop_year
from {{ ref('raw_farm_plot_years') }}
