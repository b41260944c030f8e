select dumped_at, endpoint, feed_kind
from {{ ref('raw_buoy_catalogue_dumps') }}
