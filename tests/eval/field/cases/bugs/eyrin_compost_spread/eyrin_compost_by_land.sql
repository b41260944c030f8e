select
    d.scheme,
    max(d.delivered_on) as last_delivered_on,
    d.district,
    d.partner,
    f.followup_status,
    round(sum(d.tonnes), 1) as tonnes_delivered,
    round(sum(f.hectares_treated), 1) as hectares_treated,
    f.land_type
from {{ ref('eyrin_deliveries') }} as d
inner join {{ ref('eyrin_followups') }} as f
    on f.grower_id = d.grower_id
where f.followup_status = 'Visited'
group by d.scheme, d.district, d.partner, f.followup_status, f.land_type
