select apprentice_no, term_year, group_site_code, housing, mentor_group
from {{ ref('raw_apprentice_legacy_terms') }}
