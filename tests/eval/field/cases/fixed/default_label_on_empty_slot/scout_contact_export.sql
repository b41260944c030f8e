with cleaned as (
    select
        scout_id, guardian_id, relation,
        nullif(phone_1, 'tel-0000') as phone_1, phone_1_kind,
        nullif(phone_2, 'tel-0000') as phone_2, phone_2_kind
    from {{ ref('stg_scout_guardians') }}
)
select
    scout_id,
    row_number() over (partition by scout_id order by guardian_id) as contact_order,
    relation,
    phone_1,
    case when phone_1 is not null then case phone_1_kind when 'home' then 'Home' when 'work' then 'Work' else 'Mobile' end end as phone_1_type,
    phone_2,
    case when phone_2 is not null then case phone_2_kind when 'home' then 'Home' when 'work' then 'Work' else 'Mobile' end end as phone_2_type
from cleaned
