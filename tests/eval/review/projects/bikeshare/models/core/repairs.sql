SELECT * FROM {{ ref('dock_repairs') }}
UNION ALL
SELECT * FROM {{ ref('bike_repairs') }}
