select term_id, apprentice_no, term_year, site_id, group_site_code, housing
from {{ ref('raw_apprentice_terms') }}
