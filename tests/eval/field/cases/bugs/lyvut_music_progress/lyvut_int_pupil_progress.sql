with base as (
    select a.*, c.course_id, c.studio
    from {{ ref('lyvut_assessments') }} a
    left join {{ ref('lyvut_courses') }} c on a.course_code = c.course_code and a.school_year = c.school_year
    where a.status_id in (1, 2)
),

terms as (
    select 1 as term_no union all select 2 union all select 3
)

select
    md5(base.school_year || '-' || base.pupil_ref) as pupil_key,
    base.course_id,
    base.studio,
    md5(trim(base.track)) as track_key,
    cast(case
        when base.track in ('Grade Exam', 'Theory') then base.written_points
        when base.track in ('Jazz Ensemble', 'Unassigned', 'Diploma VA') then base.overall_points
    end as decimal(19, 2)) as entry_points,
    terms.term_no,
    case terms.term_no
        when 1 then base.term1_mark
        when 2 then base.term2_mark
        when 3 then base.term3_mark
    end as current_mark
from base
cross join terms
