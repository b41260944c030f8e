with base as (
    select * from {{ ref('qyster_stg_spot') }}
),

final as (
    select * from base
)

select * from final
