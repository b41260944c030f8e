select unit_id, brand, charging_model
from {{ ref('raw_dispenser_units') }}
