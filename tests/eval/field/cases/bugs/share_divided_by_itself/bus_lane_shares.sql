with paired as (
    select
        pairs.bus_post_id, bus.hour_start,
        bus.vehicles as bus_vehicles, bus.distance_km as bus_km, bus.travel_hours as bus_hours,
        main.vehicles as main_vehicles, main.distance_km as main_km, main.travel_hours as main_hours
    from {{ ref('stg_lane_pairs') }} as pairs
    inner join {{ ref('stg_lane_hourly_traffic') }} as bus on pairs.bus_post_id = bus.post_id
    inner join {{ ref('stg_lane_hourly_traffic') }} as main on pairs.main_post_id = main.post_id and bus.hour_start = main.hour_start
)
select
    bus_post_id, hour_start,
    round(sum(bus_vehicles) / nullif(sum(main_vehicles), 0) * 100, 2) as vehicle_share,
    round(sum(bus_km) / nullif(sum(bus_km), 0) * 100, 2) as distance_share,
    round(sum(bus_hours) / nullif(sum(main_hours), 0) * 100, 2) as time_share
from paired
group by 1, 2
