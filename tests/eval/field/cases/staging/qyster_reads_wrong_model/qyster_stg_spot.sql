select md5(concat_ws('-', report_date, spot_id)) as id, report_date, flight_id, spot_id, listeners, plays
from {{ ref('qyster_raw_spot_days') }}
