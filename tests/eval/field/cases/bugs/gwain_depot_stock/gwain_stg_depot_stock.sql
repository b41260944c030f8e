with renamed as (
    select
        depot_name,
        captured_at,
        partid as part_id,
        depotid as depot_id,
        'PartCode' as part_code,
        onhand as on_hand,
        totalonhand as total_on_hand,
        'Backorderable' as backorderable,
        'Kit' as kit,
        lastchanged as last_changed
    from {{ ref('gwain_raw_stock') }}
),

typed as (
    select
        depot_name,
        part_code,
        cast(depot_id as varchar) as depot_id,
        cast(part_id as varchar) as part_id,
        on_hand,
        total_on_hand,
        backorderable,
        kit,
        captured_at,
        cast(last_changed as timestamp) as last_changed
    from renamed
)

select *, cast(captured_at as date) as captured_on from typed
