with auction as (
    select * from {{ ref('kwiv_auction_species') }}
),

registry as (
    select * from {{ ref('kwiv_registry_species') }}
),

final as (
    select * from auction
    where species_id not in (select species_id from registry)

    union

    select * from registry
)

select * from final
