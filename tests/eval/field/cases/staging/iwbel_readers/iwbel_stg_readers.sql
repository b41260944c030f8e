select reader_uid, cast(language as varchar) as language, birth_year, district, contact_method, is_deleted
from {{ ref('iwbel_raw_readers') }}
