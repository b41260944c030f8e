{{ config(materialized='incremental', unique_key='ride_id') }}

SELECT r.ride_id, r.rider_id, r.station_id, r.started_at, r.seconds / 60.0 AS minutes, r.loaded_at
FROM {{ ref('rides') }} r
WHERE r.seconds >= 60
{% if is_incremental() %}
  AND r.loaded_at > (SELECT MAX(loaded_at) FROM {{ this }})
{% endif %}
