with parsed as (
    select
        setting_name as code_list,
        replace(setting_name, '_codes', '') as aisle,
        setting_value as label_code
    from {{ ref('cyrow_settings') }}
),

keyed as (
    select md5(aisle || '-' || label_code) as row_key, *
    from parsed
)

select * from keyed
