{{ config(materialized='view') }}

select
    md5(rd.reader_uid) as id,
    rd.reader_uid,
    rd.language,
    rd.birth_year,
    rd.district,
    rd.contact_method,
    rd.is_deleted
from {{ ref('iwbel_stg_readers') }} rd
where exists (
    select 1 from {{ ref('iwbel_card_readers') }} cr where cr.reader_uid = rd.reader_uid
)
