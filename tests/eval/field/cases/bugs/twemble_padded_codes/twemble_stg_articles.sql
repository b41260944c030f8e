{{ config(materialized='view') }}

with source as (
    select * from {{ ref('twemble_raw_articles') }}
)

select
    art_no,
    owner_cd,
    site_tmpl,
    family,
    grade_cd,
    unit_cd
from source
