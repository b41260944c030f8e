select apprentice_no, term_year, site_id, mentor_group
from {{ ref('raw_apprentice_mentors') }}
