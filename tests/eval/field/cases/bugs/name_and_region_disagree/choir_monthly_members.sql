select months.singer_id, months.month_end, months.branch, profiles.branch_region
from {{ ref('stg_choir_member_months') }} as months
inner join {{ ref('stg_choir_profile_history') }} as profiles
    on months.singer_id = profiles.singer_id
    and months.month_end >= profiles.valid_from
    and (profiles.valid_to is null or months.month_end <= profiles.valid_to)
