select
    apps.application_id, apps.applied_on, apps.origin, apps.route,
    case
        when apps.route = 'intro' then 'Staff introduction'
        when apps.route = 'listing' or origins.origin_kind = 'board' then 'Job board'
        when apps.route = 'fair' or origins.origin_kind = 'campus' then 'Campus'
        when apps.route = 'link' then 'Other website'
        else 'Unassigned'
    end as channel
from {{ ref('stg_job_applications') }} as apps
left join {{ ref('stg_applicant_origins') }} as origins on apps.origin = origins.origin
