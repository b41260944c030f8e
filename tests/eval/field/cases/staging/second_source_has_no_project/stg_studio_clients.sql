select client_id, client_name
from {{ ref('raw_studio_clients') }}
