select
    sites.site_id, sites.site_name, sites.region_id, sites.is_hub,
    sheet.hub_name
from {{ ref('stg_library_sites') }} as sites
left join {{ ref('stg_library_hub_sheet') }} as sheet on sites.site_name = sheet.site_name
