select
    md5(concat_ws('-', Country, TerritoryNo)) as territory_id,
    Country as country_code,
    TerritoryName as territory_name
from {{ ref('sybrin_raw_territories') }}
