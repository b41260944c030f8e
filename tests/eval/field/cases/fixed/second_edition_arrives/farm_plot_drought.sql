with edition_for_year as (
    select plots.crop_year, min(scores.edition_year) as edition_year
    from {{ ref('stg_farm_plot_years') }} as plots
    inner join {{ ref('stg_district_drought_scores') }} as scores on scores.edition_year >= plots.crop_year
    group by plots.crop_year
)
select plots.plot_id, plots.crop_year, plots.district, scores.drought_score
from {{ ref('stg_farm_plot_years') }} as plots
left join edition_for_year on plots.crop_year = edition_for_year.crop_year
left join {{ ref('stg_district_drought_scores') }} as scores
    on plots.district = scores.district
    and scores.edition_year = edition_for_year.edition_year
