select
    md5(trim(m.club_year) || '-' || trim(m.member_ref)) as member_key,
    m.club_year,
    m.member_ref,
    m.category,
    coalesce(b.branch_name, 'unknown') as branch_name,
    coalesce('/portal/profile?id=' || pc.portal_code, '-') as profile_path
from {{ ref('lwosk_members') }} m
left join {{ ref('lwosk_stg_portal_codes') }} pc
    on trim(m.club_year) = trim(pc.club_year)
    and trim(m.member_ref) = trim(pc.member_ref)
left join {{ ref('lwosk_branches') }} b on m.branch_id = b.branch_id
