with flagged as (
    select
        cars.car_id, cars.plate,
        case
            when cars.scrapped_year is not null then false
            when cars.is_demo then false
            else true
        end as is_active
    from {{ ref('stg_fleet_cars') }} as cars
)
select * from flagged where is_active
