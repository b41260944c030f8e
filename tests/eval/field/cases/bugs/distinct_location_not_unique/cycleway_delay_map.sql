with delays as (
    select delays.*, districts.district_name
    from {{ ref('stg_cycleway_delays') }} as delays
    inner join {{ ref('stg_cycleway_districts') }} as districts on delays.district_id = districts.district_id
),
places as (
    select distinct post_id, latitude, longitude
    from {{ ref('stg_cycleway_sensors') }}
)
select delays.*, places.latitude, places.longitude
from delays
inner join places on delays.post_id = places.post_id
