select code, label
from {{ ref('raw_book_sections') }}
