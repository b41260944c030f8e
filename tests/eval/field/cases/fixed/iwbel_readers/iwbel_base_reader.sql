{{ config(materialized='view') }}

with card_language as (
    select cr.reader_uid, t.label as language
    from {{ ref('iwbel_card_readers') }} cr
    inner join {{ ref('iwbel_cards') }} c on cr.card_id = c.card_id
    left join {{ ref('iwbel_terms') }} t on c.language_term_id = t.term_id
    qualify row_number() over (partition by cr.reader_uid order by c.issued_at desc nulls last) = 1
)

select
    md5(rd.reader_uid) as id,
    rd.reader_uid,
    coalesce(rd.language, cl.language) as language,
    rd.birth_year,
    rd.district,
    rd.contact_method,
    rd.is_deleted
from {{ ref('iwbel_stg_readers') }} rd
left join card_language cl on cl.reader_uid = rd.reader_uid
where exists (
    select 1 from {{ ref('iwbel_card_readers') }} cr where cr.reader_uid = rd.reader_uid
)
