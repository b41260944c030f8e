select walk_code, title, is_current, valid_from
from {{ ref('raw_guided_walk_versions') }}
