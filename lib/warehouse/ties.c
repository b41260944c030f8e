#include "lib/warehouse/ties.h"

#include "lib/warehouse/ties_sql.h"

enum { TIES_LIMIT = 100000 };

/* A reader matters only if its text has one of the names. */
#define NAMES_ONE(text)                                                                            \
    "exists (select 1 from names where strpos(lower(" text "), lower(name)) > 0)"

/* Before DuckDB 2, a view may refuse to run once its columns differ from those it was made with. */
const char *duck_ties_query(struct arena *arena, const char *names)
{
    return arena_printf(
        arena,
        "with names as (select unnest([%s]) as name)"
        " select %d, schema_name, table_name, 'index', index_name, schema_name, table_name,"
        "  trim(cast(expressions as varchar), '[]') from duckdb_indexes()"
        "  where table_name in (from names)"
        " union all select %d, schema_name, coalesce(referenced_table, table_name),"
        "  lower(constraint_type), constraint_name, schema_name, table_name,"
        "  array_to_string(constraint_column_names, ',') from duckdb_constraints()"
        "  where coalesce(referenced_table, table_name) in (from names)"
        " union all select %d, schema_name, table_name, 'foreign key', constraint_name, "
        "schema_name,"
        "  table_name, array_to_string(constraint_column_names, ',') from duckdb_constraints()"
        "  where referenced_table is not null and table_name in (from names)"
        " union all select case when version() < 'v2' then %d else %d end, '', '', 'view',"
        "  view_name, schema_name, view_name, sql from duckdb_views()"
        "  where not internal and " NAMES_ONE(
            "sql") " union all select %d, '', '', 'macro', function_name, schema_name, '', "
                   "macro_definition"
                   "  from duckdb_functions() where not internal and " NAMES_ONE(
                       "macro_definition"),
        names, TIE_OBJECT, TIE_OBJECT, TIE_OBJECT, TIE_RIGID_READER, TIE_READER, TIE_READER);
}

/* What depends on a relation, or on its row type, is what DROP ... CASCADE takes. */
#define POSTGRES_DEPENDENTS                                                                        \
    "with recursive names as (select unnest(array[%s]) as name),"                                  \
    " rel as (select c.oid, n.nspname, c.relname, c.relnamespace, c.relowner, c.relacl,"           \
    "  c.relrowsecurity from pg_class c join pg_namespace n on n.oid = c.relnamespace"             \
    "  where c.relkind in ('r', 'p', 'v', 'm') and c.relname::text in (select name from names)),"  \
    " part as (select oid as rel, 'pg_class'::regclass::oid as classid, oid as objid from rel"     \
    "  union select p.rel, d.classid, d.objid from part p join pg_depend d"                        \
    "  on d.refclassid = p.classid and d.refobjid = p.objid and d.deptype = 'i'"                   \
    "  and d.classid = 'pg_type'::regclass),"                                                      \
    " dep as (select distinct p.rel, d.classid, d.objid, d.objsubid from part p join pg_depend d"  \
    "  on d.refclassid = p.classid and d.refobjid = p.objid and d.deptype in ('n', 'a'))"          \
    " select case when w.rulename = '_RETURN' then %d else %d end, r.nspname::text,"               \
    "  r.relname::text, case when w.rulename = '_RETURN'"                                          \
    "   then case h.relkind when 'm' then 'materialized view' else 'view' end"                     \
    "   else coalesce(case k.contype when 'p' then 'primary key' when 'u' then 'unique'"           \
    "    when 'f' then 'foreign key' when 'c' then 'check' when 'n' then 'not null' end,"          \
    "    o.type) end,"                                                                             \
    "  case when w.rulename = '_RETURN' then h.relname::text else coalesce(w.rulename::text,"      \
    "   k.conname::text, y.polname::text, t.tgname::text, f.proname::text, x.relname::text,"       \
    "   o.identity) end,"                                                                          \
    "  coalesce(hn.nspname::text, o.schema, ''), coalesce(h.relname::text, ''),"                   \
    "  coalesce((select string_agg(a.attname, ',') from pg_attribute a where a.attrelid = h.oid"   \
    "   and a.attnum = any (coalesce(k.conkey, i.indkey::int2[]))), '')"                           \
    " from dep d join rel r on r.oid = d.rel"                                                      \
    " cross join pg_identify_object(d.classid, d.objid, d.objsubid) o"                             \
    " left join pg_rewrite w on d.classid = 'pg_rewrite'::regclass and w.oid = d.objid"            \
    " left join pg_constraint k on d.classid = 'pg_constraint'::regclass and k.oid = d.objid"      \
    " left join pg_policy y on d.classid = 'pg_policy'::regclass and y.oid = d.objid"              \
    " left join pg_trigger t on d.classid = 'pg_trigger'::regclass and t.oid = d.objid"            \
    " left join pg_proc f on d.classid = 'pg_proc'::regclass and f.oid = d.objid"                  \
    " left join pg_class x on d.classid = 'pg_class'::regclass and x.oid = d.objid"                \
    " left join pg_index i on d.classid = 'pg_class'::regclass and i.indexrelid = d.objid"         \
    " left join pg_class h on h.oid = coalesce(w.ev_class, k.conrelid, y.polrelid, t.tgrelid,"     \
    "  i.indrelid)"                                                                                \
    " left join pg_namespace hn on hn.oid = h.relnamespace"                                        \
    " where not coalesce(t.tgisinternal or (w.rulename = '_RETURN' and h.oid = r.oid), false)"

#define POSTGRES_PRIVILEGES                                                                        \
    " union all select %d, nspname, relname, 'setting', 'row level security', nspname, relname,"   \
    "  '' from rel where relrowsecurity"                                                           \
    " union all select %d, nspname, relname, 'owner', pg_get_userbyid(relowner), nspname,"         \
    "  relname, '' from rel where pg_get_userbyid(relowner) <> current_user"                       \
    " union all select %d, r.nspname, r.relname, lower(g.privilege_type),"                         \
    "  case g.grantee when 0 then 'public' else pg_get_userbyid(g.grantee) end, r.nspname,"        \
    "  r.relname, coalesce(s.attname, '') from rel r cross join lateral"                           \
    "  (select null as attname, r.relacl as acl union all select attname::text, attacl"            \
    "   from pg_attribute where attrelid = r.oid and not attisdropped) s"                          \
    "  cross join aclexplode(s.acl) g"                                                             \
    "  where g.grantee <> r.relowner and pg_get_userbyid(g.grantee) <> current_user"               \
    "  and not exists (select 1 from pg_default_acl a, aclexplode(a.defaclacl) e"                  \
    "   where pg_get_userbyid(a.defaclrole) = current_user and a.defaclobjtype = 'r'"              \
    "   and a.defaclnamespace in (0, r.relnamespace) and e.grantee = g.grantee"                    \
    "   and e.privilege_type = g.privilege_type and e.is_grantable >= g.is_grantable)"

#define POSTGRES_READERS                                                                           \
    " union all select %d, '', '', 'function', f.proname, n.nspname, '', f.prosrc from pg_proc f"  \
    "  join pg_namespace n on n.oid = f.pronamespace join pg_language l on l.oid = f.prolang"      \
    "  where l.lanname in ('sql', 'plpgsql')"                                                      \
    "  and n.nspname not in ('pg_catalog', 'information_schema') and " NAMES_ONE("f.prosrc")

const char *postgres_ties_query(struct arena *arena, const char *names)
{
    return arena_printf(arena, "%s%s order by 1, 5",
                        arena_printf(arena, POSTGRES_DEPENDENTS, names, TIE_VIEW, TIE_OBJECT),
                        arena_printf(arena, POSTGRES_PRIVILEGES POSTGRES_READERS, TIE_OBJECT,
                                     TIE_OWNER, TIE_GRANT, TIE_READER));
}

static const char *cell(const struct rows *rows, size_t row, size_t column)
{
    const char *text = rows_text(rows, row, column);
    return text ? text : "";
}

/* With no query of the dialect's, the bridge is asked. Only `sql` of a request gets through. */
static const struct rows *ask(struct error *err, struct arena *arena, struct db *db,
                              const strings *names)
{
    if (!db->dialect->ties_query) {
        cJSON *list = json_array(arena);
        vec_each (name, names)
            json_put_text(list, NULL, name);
        cJSON *request = json_own(arena, db_request("ties", json_print(arena, list), 0));
        return db_rows_of(arena, db->call(err, arena, db, request));
    }
    strings quoted = {0};
    vec_each (name, names)
        vec_push(arena, &quoted, sql_quote_text(arena, db->dialect->syntax, name));
    return db_query(err, arena, db,
                    db->dialect->ties_query(arena, strings_join(arena, &quoted, ", ")), TIES_LIMIT);
}

int db_ties(ties *out, struct error *err, struct arena *arena, struct db *db, const strings *names)
{
    *out = (ties){0};
    if (!names->count)
        return 0;
    const struct rows *rows = ask(err, arena, db, names);
    if (!rows)
        return -1;
    if (rows->truncated)
        return error_set(err, "there are more than %d such objects", TIES_LIMIT);
    for (size_t row = 0; row < rows->count; row++)
        vec_push(arena, out,
                 (struct tie){(enum tie_kind)rows_int(rows, row, 0), cell(rows, row, 1),
                              cell(rows, row, 2), cell(rows, row, 3), cell(rows, row, 4),
                              cell(rows, row, 5), cell(rows, row, 6), cell(rows, row, 7)});
    return 0;
}
