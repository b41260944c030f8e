select line_id, heading, declared_value
from {{ ref('raw_import_lines') }}
