with latest_contract as (
    select household_id, supplier_code, started_on, is_current
    from {{ ref('iycor_contracts') }}
    qualify row_number() over (
        partition by household_id order by is_current desc, started_on desc, contract_id desc
    ) = 1
),

latest_address as (
    select distinct c.household_id, a.zone_code
    from {{ ref('iycor_contracts') }} c
    inner join {{ ref('iycor_stg_addresses') }} a on c.account_id = a.account_id
    where a.row_valid_from is not null
    qualify row_number() over (
        partition by c.household_id
        order by case when a.row_valid_to is null then 0 else 1 end, a.row_valid_from desc, a.address_id desc
    ) = 1
)

select
    h.household_id,
    h.occupants,
    h.dwelling_type,
    lc.is_current as is_active,
    lc.supplier_code,
    lc.started_on as contract_started_on,
    la.zone_code
from {{ ref('iycor_households') }} h
inner join latest_contract lc on h.household_id = lc.household_id
left join latest_address la on h.household_id = la.household_id
where h.occupants is not null
