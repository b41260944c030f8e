SELECT repair_id, station_id, opened_on, cost FROM {{ ref('raw_repairs') }} WHERE kind = 'bike'
