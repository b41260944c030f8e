with auction as (
    select * from {{ ref('kwiv_auction_species') }}
),

registry as (
    select * from {{ ref('kwiv_registry_species') }}
),

final as (
    select * from auction

    union

    select * from registry
)

select * from final
