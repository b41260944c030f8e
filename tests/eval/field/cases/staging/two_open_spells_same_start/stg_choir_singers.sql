select singer_id, voice
from {{ ref('raw_choir_singers') }}
