-- Guides' postings to shifts over time, past and present.
select
    p.guide_id,
    gd.badge,
    p.shift_id,
    p.created_on as start_date,
    case when p.removed then p.modified_on end as end_date,
    not p.removed as is_active,
    s.weekday,
    g.gallery_name,
    t.theme_name
from {{ ref('kywal_postings') }} p
join {{ ref('kywal_shifts') }} s on p.shift_id = s.shift_id
join {{ ref('kywal_galleries') }} g on s.gallery_id = g.gallery_id
join {{ ref('kywal_guides') }} gd on p.guide_id = gd.guide_id
join {{ ref('kywal_gallery_themes') }} gt
    on s.gallery_theme_id = gt.gallery_theme_id
    and gt.removed = false
join {{ ref('kywal_themes') }} t
    on gt.theme_id = t.theme_id
    and t.removed = false
where s.removed = false
  and g.removed = false
  and g.is_active = true
