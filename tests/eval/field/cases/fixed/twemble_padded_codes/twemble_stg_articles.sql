{{ config(materialized='view') }}

with source as (
    select * from {{ ref('twemble_raw_articles') }}
)

select
    trim(art_no) as art_no,
    trim(owner_cd) as owner_cd,
    site_tmpl,
    family,
    grade_cd,
    unit_cd
from source
