SELECT station_id, SUM(cost) AS cost
FROM {{ ref('repairs') }}
WHERE station_id IN (SELECT station_id FROM {{ ref('stations') }} WHERE district = 'north')
GROUP BY 1
