select letting_id, plot_no, let_on, rent
from {{ ref('raw_allotment_lettings') }}
