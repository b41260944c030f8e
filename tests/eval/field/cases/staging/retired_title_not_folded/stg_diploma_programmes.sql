select programme_id, title
from {{ ref('raw_diploma_programmes') }}
