select donor_id, full_name, town, 'postal' as origin
from {{ ref('stg_postal_donors') }}
union all
select donor_id, full_name, town, 'online' as origin
from {{ ref('stg_online_donors') }}
where donor_id not in (select donor_id from {{ ref('stg_postal_donors') }})
