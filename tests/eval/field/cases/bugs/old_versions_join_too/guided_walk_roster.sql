with walks as (
    select * from {{ ref('stg_guided_walk_versions') }}
)
select signups.signup_id, signups.walker, signups.walk_code, walks.title, signups.fee
from {{ ref('stg_guided_walk_signups') }} as signups
left join walks on signups.walk_code = walks.walk_code
