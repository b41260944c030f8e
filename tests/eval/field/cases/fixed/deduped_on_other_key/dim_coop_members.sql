with by_email as (
    select * from {{ ref('stg_coop_shop_logins') }}
    qualify row_number() over (partition by email order by last_seen_on desc nulls last, login_id) = 1
),
by_sso as (
    select * from by_email
    qualify row_number() over (partition by sso_id order by last_seen_on desc nulls last, login_id) = 1
)
select
    md5(coalesce(logins.email, cast(members.member_id as varchar))) as member_key,
    members.member_id, members.sso_id, members.full_name, logins.email, logins.last_seen_on
from {{ ref('stg_coop_members') }} as members
left join by_sso as logins on members.sso_id = logins.sso_id
