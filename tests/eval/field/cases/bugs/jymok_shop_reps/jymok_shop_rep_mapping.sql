with live_shops as (
    select shop_id, shop_name from {{ ref('jymok_shops') }} where removed = false
),

latest_deal as (
    select shop_id, stage
    from (
        select shop_id, stage, row_number() over (partition by shop_id order by updated_at desc) as rn
        from {{ ref('jymok_deals') }}
        where removed = false
    ) ranked
    where rn = 1
),

shops_with_reps as (
    select s.shop_id, s.shop_name, sr.rep_id
    from live_shops s
    left join {{ ref('jymok_shop_reps') }} sr on s.shop_id = sr.shop_id
),

signed as (
    select w.shop_id, w.shop_name, w.rep_id
    from shops_with_reps w
    inner join latest_deal d on w.shop_id = d.shop_id
    where d.stage = 'signed'
)

select signed.shop_id, signed.shop_name, signed.rep_id, r.rep_label, r.team
from signed
left join {{ ref('jymok_reps') }} r on signed.rep_id = r.rep_id
