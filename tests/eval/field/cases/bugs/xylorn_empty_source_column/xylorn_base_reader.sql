{{ config(materialized='view') }}

select
    md5(r.reader_uuid) as id,
    r.reader_uuid,
    cast(r.language as varchar) as language,
    r.birth_year,
    r.contact_method,
    r.home_branch
from {{ ref('xylorn_raw_readers') }} as r
where exists (
    select 1
    from {{ ref('xylorn_card_readers') }} as cr
    where cr.reader_uuid = r.reader_uuid
)
