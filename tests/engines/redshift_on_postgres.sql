-- As much of Redshift as dbt and the program ask for, as its developer guide describes it.
set allow_system_table_mods = on;

create view svv_all_tables as
select table_catalog::text as database_name, table_schema::text as schema_name, table_name::text,
    case table_type when 'VIEW' then 'VIEW' else 'TABLE' end as table_type
from information_schema.tables;

create view svv_all_columns as
select table_catalog::text as database_name, table_schema::text as schema_name, table_name::text,
    column_name::text, ordinal_position::int, data_type::text, character_maximum_length::int,
    numeric_precision::int, numeric_scale::int
from information_schema.columns;

create view svv_relation_privileges as
select table_schema::text as namespace_name, table_name::text as relation_name,
    privilege_type::text, grantee::text as identity_name
from information_schema.table_privileges;

create view svv_default_privileges as
select n.nspname::text as schema_name, 'RELATION' as object_type,
    pg_get_userbyid(d.defaclrole)::text as owner_name, g.privilege_type,
    pg_get_userbyid(g.grantee)::text as grantee_name
from pg_default_acl as d left join pg_namespace as n on n.oid = d.defaclnamespace,
    aclexplode(d.defaclacl) as g;

create table pg_catalog.svv_external_columns (
    schemaname text, tablename text, columnname text, external_type text, columnnum int);

create function pg_get_late_binding_view_cols() returns setof record
language plpgsql as 'begin end';

create function fnv_hash(anycompatible) returns bigint
language sql strict as $$ select hashtextextended(format('%s', $1), 0) $$;

create function strtol(text, int) returns bigint
language sql strict as $$ select ('x' || lpad($1, 16, '0'))::bit(64)::bigint $$;

-- What sqlglot makes of STRTOL, in a query whose QUALIFY it rewrites.
create function from_base(text, int) returns bigint
language sql strict as $$ select strtol($1, $2) $$;

create function listagg_step(text, text, text) returns text
language sql as $$ select coalesce($1 || $3 || $2, $1, $2) $$;
create aggregate listagg(text, text) (sfunc = listagg_step, stype = text);

-- Redshift cannot cast a boolean to text.
create function refuse_boolean_text(boolean) returns text language plpgsql as $$
begin raise cannot_coerce using message = 'cannot cast type boolean to character varying'; end $$;
update pg_cast set castfunc = 'refuse_boolean_text'::regproc
where castsource = 'boolean'::regtype and casttarget in ('text'::regtype, 'varchar'::regtype);
