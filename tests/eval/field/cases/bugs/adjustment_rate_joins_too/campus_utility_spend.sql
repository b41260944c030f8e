select meters.used_on, meters.utility, round(sum(meters.units * tariffs.unit_price), 2) as spend
from {{ ref('stg_campus_meter_days') }} as meters
left join {{ ref('stg_campus_tariffs') }} as tariffs
    on meters.used_on = tariffs.tariff_date
    and meters.utility = tariffs.utility
group by meters.used_on, meters.utility
