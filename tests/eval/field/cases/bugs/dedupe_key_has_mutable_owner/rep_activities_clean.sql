with typed as (
    select
        cast(activity_id as bigint) as activity_id, trim(owner) as owner, lower(activity_kind) as activity_kind,
        status, file_date, extracted_at
    from {{ ref('raw_rep_activity_files') }}
)
select *
from typed
qualify row_number() over (
    partition by activity_id, owner, activity_kind
    order by file_date desc
) = 1
