with codes as (
    select
        md5(trim(club_year) || '-' || trim(member_ref)) as member_key,
        member_ref,
        club_year,
        portal_code
    from {{ ref('lwosk_raw_portal_codes') }}
)

select member_key, member_ref, club_year, portal_code
from codes
