{{ config(materialized='incremental') }}

SELECT ride_id, bike_kind, loaded_at
FROM {{ ref('rides') }}
{% if is_incremental() %}
WHERE loaded_at > (SELECT MAX(loaded_at) FROM {{ this }})
{% endif %}
