select * from {{ ref('wyrkle_hires') }}
where contract = 'new'
