select
    bay_id, stock_date, pallets_due,
    round(pallets_due * 1.0 / (pallet_slots - pallets_held), 3) as due_per_free_slot
from {{ ref('stg_depot_bay_days') }}
