select visit_id, cooler_id, visit_date
from {{ ref('raw_cooler_visits') }}
