with tutors as (
    select run_id, string_agg(tutor_code, ', ' order by tutor_code) as tutors
    from {{ ref('lydra_run_tutors') }}
    group by run_id
),

parents as (
    select l.sub_run_id, string_agg(p.code, ', ' order by p.code) as parent_codes
    from {{ ref('lydra_run_links') }} l
    inner join {{ ref('lydra_runs') }} p on p.run_id = l.main_run_id
    group by l.sub_run_id
)

select
    md5(trim(r.centre_year) || '-' || trim(r.code)) as workshop_key,
    r.centre_year,
    r.code,
    r.title || ' (' || r.code || ')' as full_title,
    r.starts_on,
    coalesce(p.parent_codes, '-') as parent_codes,
    coalesce(t.tutors, '-') as tutors
from {{ ref('lydra_runs') }} r
left join tutors t on t.run_id = r.run_id
left join parents p on p.sub_run_id = r.run_id
