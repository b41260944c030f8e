with fit_dates (fit_date) as (values (date '2025-03-01'), (date '2025-05-20')),
neighbours as (
    select pairs.station_id, pairs.other_station_id
    from {{ ref('stg_rainfall_neighbours') }} as pairs
    inner join fit_dates
        on pairs.valid_from <= fit_dates.fit_date
        and (pairs.valid_to > fit_dates.fit_date or pairs.valid_to is null)
),
readings as (
    select readings.*, fit_dates.fit_date
    from {{ ref('stg_rainfall_readings') }} as readings
    inner join fit_dates on readings.read_on >= fit_dates.fit_date and readings.read_on < fit_dates.fit_date + 7
)
select
    own.station_id, other.station_id as other_station_id, own.fit_date,
    round(regr_slope(own.millimetres, other.millimetres), 4) as slope,
    round(regr_intercept(own.millimetres, other.millimetres), 4) as intercept
from readings as own
left join neighbours on own.station_id = neighbours.station_id
inner join readings as other on neighbours.other_station_id = other.station_id and own.read_on = other.read_on
group by 1, 2, 3
