select client_id, club_month
from {{ ref('raw_salon_club_months') }}
