select report_date
from {{ ref('raw_linen_report_days') }}
