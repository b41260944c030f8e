select person_id, birth_year
from {{ ref('raw_dental_people') }}
