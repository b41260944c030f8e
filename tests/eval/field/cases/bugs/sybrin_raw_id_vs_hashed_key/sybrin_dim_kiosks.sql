with kiosk as (
    select * from {{ ref('sybrin_stg_kiosks') }}
),

territory as (
    select * from {{ ref('sybrin_stg_territories') }}
)

select
    kiosk.kiosk_id,
    kiosk.country_code,
    kiosk.kiosk_name,
    kiosk.kiosk_status,
    kiosk.territory_id,
    territory.territory_name
from kiosk
left join territory
    on kiosk.territory_id = territory.territory_id
