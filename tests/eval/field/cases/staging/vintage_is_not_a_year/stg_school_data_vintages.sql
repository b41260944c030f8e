select year, radon_vintage, air_vintage
from {{ ref('raw_school_data_vintages') }}
