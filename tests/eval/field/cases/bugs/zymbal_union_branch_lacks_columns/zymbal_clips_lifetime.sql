with stacked as (
    select * from {{ ref('zymbal_prep_loop_clips') }}
    union all by name
    select * from {{ ref('zymbal_prep_reel_clips') }}
)

select
    md5(concat_ws('-', stat_date, account_id, clip_id)) as id,
    *
from stacked
