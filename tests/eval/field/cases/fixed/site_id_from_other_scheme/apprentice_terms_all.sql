with conformed as (
    select terms.apprentice_no, terms.term_year, terms.group_site_code, terms.housing, mentors.mentor_group
    from {{ ref('stg_apprentice_terms') }} as terms
    left join {{ ref('stg_apprentice_mentors') }} as mentors
        on terms.apprentice_no = mentors.apprentice_no
        and terms.term_year = mentors.term_year
        and terms.site_id = mentors.site_id
)
select apprentice_no, term_year, group_site_code, housing, mentor_group, 'legacy' as source_system
from {{ ref('stg_apprentice_legacy_terms') }}
union all
select apprentice_no, term_year, group_site_code, housing, mentor_group, 'current' as source_system
from conformed
