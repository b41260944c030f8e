with parsed as (
    select
        quote_id,
        received_at,
        role,
        case
            when contact_line like '%<%' and contact_line like '%>%'
                then regexp_extract(trim(contact_line), '<([^>]+)>', 1)
            else trim(contact_line)
        end as address,
        case
            when contact_line like '%<%' and contact_line like '%>%'
                then trim(regexp_extract(trim(contact_line), '^([^<]+)<', 1))
        end as label
    from {{ ref('wyssop_raw_quote_contacts') }}
)

select
    quote_id,
    received_at,
    role,
    lower(address) as address,
    label,
    split_part(lower(address), '@', 2) as host
from parsed
where address is not null
