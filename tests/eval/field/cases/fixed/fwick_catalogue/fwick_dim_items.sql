with kiln as (
    select sku, listing_id, item_type, 1 as brand_id,
        split_part(sku, '_', 3) as colour_code, cast(null as varchar) as pack_code
    from {{ ref('fwick_kiln_listings') }}
),

terry_parsed as (
    select sku, listing_id, item_type, 2 as brand_id,
        split_part(sku, '_', 3) as colour_code, split_part(sku, '_', 4) as pack_code
    from {{ ref('fwick_terry_listings') }}
),

terry as (
    select *
    from terry_parsed
    where not regexp_matches(sku, '_OLD$')
      and not regexp_matches(sku, '_RL$')
),

stacked as (
    select * from kiln
    union all
    select * from terry
)

select md5(listing_id) as item_sk, * from stacked
