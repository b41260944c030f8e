select person_id, age, is_deceased, network_code
from {{ ref('raw_careplan_people') }}
