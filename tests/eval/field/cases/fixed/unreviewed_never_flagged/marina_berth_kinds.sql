select
    berths.berth_id, berths.pontoon, berths.berth_label,
    coalesce(
        (berths.berth_label like 'D%' or berths.length_m < 5 or reviews.verdict = 'dinghy')
        and (reviews.verdict != 'disputed' or reviews.verdict is null),
        false
    ) as is_dinghy_berth
from {{ ref('stg_marina_berths') }} as berths
left join {{ ref('stg_marina_berth_reviews') }} as reviews on berths.berth_id = reviews.berth_id
