with heights as (
    select horse_id, measured_on, amount as height_cm
    from {{ ref('stg_horse_measures') }}
    where kind = 'height' and amount between 50 and 220
),
weights as (
    select measure_id, horse_id, measured_on, amount as weight_kg
    from {{ ref('stg_horse_measures') }}
    where kind = 'weight'
)
select
    weights.measure_id, weights.horse_id, horses.age_years, weights.measured_on,
    round(weights.weight_kg / power(heights.height_cm / 100, 2), 1) as condition_index
from weights
asof join heights on weights.horse_id = heights.horse_id and weights.measured_on >= heights.measured_on
inner join {{ ref('stg_horses') }} as horses on weights.horse_id = horses.horse_id
where horses.age_years >= 4
