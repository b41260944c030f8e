SELECT rider_id, plan, updated_at FROM {{ ref('raw_riders') }}
