select plots.plot_id, plots.crop_year, plots.district, scores.drought_score
from {{ ref('stg_farm_plot_years') }} as plots
left join {{ ref('stg_district_drought_scores') }} as scores
    on plots.district = scores.district
    and scores.edition_year <= plots.crop_year
