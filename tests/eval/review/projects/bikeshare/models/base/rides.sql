SELECT ride_id, rider_id, station_id, started_at, seconds, bike_kind, loaded_at
FROM {{ ref('raw_rides') }}
QUALIFY ROW_NUMBER() OVER (PARTITION BY ride_id ORDER BY loaded_at DESC) = 1
