with prepared as (
    select
        *,
        lower(trim(member_no)) as member_key,
        regexp_replace(lower(coalesce(full_name, '')), '\s+', ' ', 'g') as name_key,
        lower(trim(national_no)) as national_key,
        right(cast(phone as varchar), 8) as phone_key,
        lower(trim(county)) as county_key
    from {{ ref('ewald_raw_cases') }}
),

merged as (
    select
        max(case_id) as case_id,
        max(nullif(trim(member_no), '')) as member_no,
        max(nullif(trim(full_name), '')) as full_name,
        max(nullif(trim(county), '')) as county,
        max(nullif(trim(trade), '')) as trade,
        max(nullif(trim(placement_site), '')) as placement_site,
        max(registered_on) as registered_on
    from prepared
    group by
        member_key,
        name_key,
        national_key,
        phone_key,
        county_key
)

select * from merged
