with a (x) as (select /*+ broadcast(t) */ r'a''b\', `reflect`('c', '${env:D}') from csv.`/e`) -- \
insert into t select transform(x) using 'cat' from table(c.system.query(query => $$f$$)) as g (h)
->> select s.nextval, system$abort_session(1) from $1; explain analyze show tables; begin
