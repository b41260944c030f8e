select
    trips.trip_id, trips.ended_at,
    (select f.double_value from {{ ref('stg_cab_trip_fields') }} as f where f.trip_id = trips.trip_id and f.field = 'fare') as fare,
    (select f.double_value from {{ ref('stg_cab_trip_fields') }} as f where f.trip_id = trips.trip_id and f.field = 'tip') as tip,
    (select f.real_value from {{ ref('stg_cab_trip_fields') }} as f where f.trip_id = trips.trip_id and f.field = 'tolls') as tolls
from {{ ref('stg_cab_trips') }} as trips
