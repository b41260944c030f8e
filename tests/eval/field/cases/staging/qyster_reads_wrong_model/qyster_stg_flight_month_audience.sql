select md5(concat_ws('-', report_date, flight_id)) as id, report_date, flight_id, listeners, plays
from {{ ref('qyster_raw_flight_months') }}
