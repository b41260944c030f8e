with source as (
    select * from {{ ref('qyvern_raw_shop_orders') }}
),

renamed as (
    select
        Id as order_id,
        PlayerId as player_id,
        ReceiptId as shop_receipt_id,
        Sku as shop_sku,
        case when Shop = 0 then 'iOS' else 'Android' end as shop_name,
        Currency as order_currency,
        'crossword' as app_kind,
        round(Cost / 100, 2) as order_price,
        cast(BoughtOn as date) as ordered_date,
        BoughtOn as ordered_at,
        InsertedOn as inserted_at
    from source
)

select * from renamed
