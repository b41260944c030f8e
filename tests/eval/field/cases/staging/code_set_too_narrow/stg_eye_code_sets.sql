select code_set, code
from {{ ref('raw_eye_code_sets') }}
