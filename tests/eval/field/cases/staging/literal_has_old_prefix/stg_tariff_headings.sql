select heading, chapter, label
from {{ ref('raw_tariff_headings') }}
