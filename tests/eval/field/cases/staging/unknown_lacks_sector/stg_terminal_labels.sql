select terminal, merchant, sector
from {{ ref('raw_terminal_labels') }}
