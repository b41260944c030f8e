SELECT p.plan, SUM(t.minutes) AS minutes
FROM {{ ref('trips') }} t
JOIN {{ ref('riders') }} p ON p.rider_id = t.rider_id
GROUP BY p.plan
