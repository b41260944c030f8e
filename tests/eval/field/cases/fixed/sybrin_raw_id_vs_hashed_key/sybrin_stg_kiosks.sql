{{ config(materialized='view') }}

with source as (
    select * from {{ ref('sybrin_raw_kiosks') }}
),

renamed as (
    select
        md5(concat_ws('-', Country, KioskNo)) as kiosk_id,
        KioskNo as kiosk_key,
        Country as country_code,
        md5(concat_ws('-', Country, TerritoryNo)) as territory_id,
        KioskName as kiosk_name,
        Status as kiosk_status
    from source
)

select * from renamed
