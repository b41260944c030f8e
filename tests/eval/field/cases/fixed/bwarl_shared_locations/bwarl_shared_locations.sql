with mounts as (
    select
        object_name,
        case
            when host is null then volume || '/' || folder
            else host || '/' || volume || '/' || folder
        end as location
    from {{ ref('bwarl_objects') }}
    where object_kind = 'mount'
),

shared as (
    select location, string_agg(object_name, ', ' order by object_name) as mount_names
    from mounts
    group by location
    having count(*) > 1
)

select * from shared
