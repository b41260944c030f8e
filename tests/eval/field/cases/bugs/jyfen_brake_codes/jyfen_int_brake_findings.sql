select
    f.finding_id,
    f.vehicle_id,
    f.found_on,
    f.code,
    f.code_label,
    f.group_id as source_group_id,
    f.group_id = 'BRK_FAULT' as is_fault_code,
    f.group_id = 'BRK_CLEARED' as is_cleared_code
from (
    with group_codes as (
        select distinct code, group_id, code_label
        from {{ ref('jyfen_code_sets') }}
        where upper(group_id) in ('BRK_FAULT', 'BRK_CLEARED')
    )
    select x.finding_id, u.vehicle_id, x.found_on, x.code, g.code_label, g.group_id
    from {{ ref('jyfen_findings') }} x
    join {{ ref('jyfen_units') }} u on x.unit_id = u.unit_id
    join group_codes g on x.code = g.code
    qualify row_number() over (partition by x.finding_id, g.group_id order by x.code) = 1
) f
where f.found_on is not null
order by vehicle_id, found_on, finding_id
