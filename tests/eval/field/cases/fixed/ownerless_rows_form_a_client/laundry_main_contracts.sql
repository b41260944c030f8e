with tagged as (
    select
        contracts.contract_id, contracts.client_id, contracts.starts_on, contracts.ends_on, contracts.created_at,
        coalesce(max(case when tags.tag_family = 'active' then tags.tag_value end) = 'yes', false) as is_active,
        max(case when tags.tag_family = 'term' then tags.tag_value end) as term
    from {{ ref('stg_laundry_contracts') }} as contracts
    left join {{ ref('stg_laundry_contract_tags') }} as tags on contracts.contract_id = tags.contract_id
    where contracts.client_id is not null
    group by 1, 2, 3, 4, 5
)
select *
from tagged
where is_active
qualify row_number() over (partition by client_id order by ends_on desc, starts_on desc, contract_id) = 1
