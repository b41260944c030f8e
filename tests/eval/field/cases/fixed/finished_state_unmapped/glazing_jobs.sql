with jobs as (
    select
        'partner' as job_source, job_id, job_kind, closed_on, job_state,
        case
            when job_state in ('done, signed', 'signature deferred', 'done, unsigned') then 'VALIDATED'
            when job_state in ('failed') then 'REJECTED'
            else 'UNDEFINED'
        end as billing_status
    from {{ ref('stg_glazing_partner_jobs') }}
    union all
    select 'own', job_id, job_kind, closed_on, 'closed', case when is_approved then 'VALIDATED' else 'REJECTED' end
    from {{ ref('stg_glazing_own_jobs') }}
)
select jobs.job_source || '_' || jobs.job_id as job_key, jobs.*, tariffs.fee
from jobs
left join {{ ref('stg_glazing_tariffs') }} as tariffs on jobs.job_kind = tariffs.job_kind
