with base as (
    select * from {{ ref('qyster_stg_flight_month_audience') }}
),

final as (
    select * from base
)

select * from final
