select tariff_date, utility, charge_kind, unit_price
from {{ ref('raw_campus_tariffs') }}
