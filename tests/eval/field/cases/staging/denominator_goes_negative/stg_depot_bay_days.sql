select bay_id, stock_date, pallet_slots, pallets_held, pallets_due
from {{ ref('raw_depot_bay_days') }}
