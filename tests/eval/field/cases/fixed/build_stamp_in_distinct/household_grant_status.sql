with eligible as (
    select scheme, household_id, max(built_at) as built_at
    from {{ ref('stg_grant_eligibility') }}
    group by scheme, household_id
)
select scheme, household_id, 'INSTALLED' as status, cast(installed_on as timestamp) as recorded_at
from {{ ref('stg_grant_installs') }}
union all
select scheme, household_id, 'NO_INSTALL_RECORD', built_at
from eligible
where not exists (
    select 1 from {{ ref('stg_grant_installs') }} as installs
    where installs.scheme = eligible.scheme and installs.household_id = eligible.household_id
)
