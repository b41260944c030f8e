select r.referral_id, r.applicant_id, r.referred_on, h.hire_id
from {{ ref('wyrkle_kept_referrals') }} as r
left join {{ ref('wyrkle_kept_hires') }} as h
    on r.applicant_id = h.applicant_id and r.referred_on < h.hired_on
