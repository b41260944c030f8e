select
    r.run_id,
    r.account_id,
    a.plan,
    r.started_at,
    s.schedule_id,
    s.cadence,
    r.runtime_seconds / 60.0 as billable_minutes,
    round(case
        when s.is_frequent then 0.5 + greatest(r.runtime_seconds / 60.0 - 4, 0) * 0.2
        else 1 + greatest(r.runtime_seconds / 60.0 - 8, 0) * 0.2
    end, 1) as estimated_credits
from {{ ref('pywet_runs') }} r
inner join {{ ref('pywet_accounts') }} a on r.account_id = a.account_id
left join {{ ref('pywet_schedules') }} s
    on r.account_id = s.account_id
    and r.schedule_name_hash = s.schedule_name_hash
    and r.environment_hash = s.installation_hash
