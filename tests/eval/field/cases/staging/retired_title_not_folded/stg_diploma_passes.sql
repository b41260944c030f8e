select pass_id, learner_id, programme_title, bought_on
from {{ ref('raw_diploma_passes') }}
