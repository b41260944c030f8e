with hosts as (
    select distinct
        md5(notice_id) as activity_id,
        sent_at,
        loaded_at,
        host,
        role
    from {{ ref('vyrrel_notice_parties') }}
    where host not in ('freemail.example', 'webmail.example')
),

bare_tags as (
    select
        md5(concat_ws('|', activity_id, host, 'firm', role, sent_at)) as tag_id,
        activity_id,
        md5(concat_ws('|', activity_id, host, 'firm', role)) as link_id,
        host as tag_value,
        sent_at as happened_at,
        loaded_at,
        role
    from hosts
),

www_tags as (
    select
        md5(concat_ws('|', activity_id, 'www.' || host, 'firm', role, sent_at)) as tag_id,
        activity_id,
        md5(concat_ws('|', activity_id, 'www.' || host, 'firm', role)) as link_id,
        'www.' || host as tag_value,
        sent_at as happened_at,
        loaded_at,
        role
    from hosts
),

combined as (
    select * from bare_tags
    union all
    select * from www_tags
)

select *
from combined
qualify row_number() over (partition by tag_id order by loaded_at desc) = 1
