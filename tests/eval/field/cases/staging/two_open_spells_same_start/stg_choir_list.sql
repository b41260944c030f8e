select choir_id, choir_name
from {{ ref('raw_choir_list') }}
