{{ config(materialized='table') }}

SELECT s.station_id, s.station_name, COALESCE(t.trips, 0) AS trips
FROM {{ ref('stations') }} s
LEFT JOIN (
    SELECT station_id, COUNT(*) AS trips FROM {{ ref('trips') }} GROUP BY station_id
) t USING (station_id)
