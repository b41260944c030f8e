with extracted as (
    select
        account_id, email, role,
        json_extract_string(custom_fields, '$.zone') as zone,
        json_extract_string(custom_fields, '$.retired') as retired
    from {{ ref('raw_fieldcrew_accounts') }}
)
select
    account_id, email, role, zone,
    lower(retired) != 'ja' as is_active
from extracted
