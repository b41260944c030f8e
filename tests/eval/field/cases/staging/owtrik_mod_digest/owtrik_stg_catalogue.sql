select entry_id, entry_name, source_path, is_default, docs_path
from {{ ref('owtrik_raw_catalogue') }}
