select distinct country_code, country_name, region from {{ ref('stg_countries') }}
