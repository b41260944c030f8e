with flagged as (
    select
        cars.car_id, cars.plate,
        case
            when life.is_scrapped then false
            when cars.is_demo then false
            else true
        end as is_active
    from {{ ref('stg_fleet_cars') }} as cars
    left join {{ ref('stg_car_life_status') }} as life on cars.car_id = life.car_id
)
select * from flagged where is_active
