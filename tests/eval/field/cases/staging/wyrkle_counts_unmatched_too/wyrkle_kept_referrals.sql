select * from {{ ref('wyrkle_referrals') }}
where source != 'test'
