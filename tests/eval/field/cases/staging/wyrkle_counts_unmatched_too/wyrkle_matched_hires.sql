select h.hire_id, h.applicant_id, h.hired_on, m.referral_id
from {{ ref('wyrkle_kept_hires') }} as h
left join {{ ref('wyrkle_matched_referrals') }} as m on h.hire_id = m.hire_id
