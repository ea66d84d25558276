--# a managed table without a layout clause is clustered automatically, and any clause ends that
CREATE TABLE plain (a INT, b INT);
CREATE TABLE keyed (a INT, b INT) CLUSTER BY (a);
CREATE TABLE unkeyed (a INT, b INT) CLUSTER BY NONE;
CREATE TABLE parted (a INT, b INT) PARTITIONED BY (a);
SELECT p.clusterByAuto, k.clusterByAuto, u.clusterByAuto, d.clusterByAuto
FROM (DESCRIBE DETAIL plain) p, (DESCRIBE DETAIL keyed) k, (DESCRIBE DETAIL unkeyed) u, (DESCRIBE DETAIL parted) d;
--> true|false|false|false
SHOW TBLPROPERTIES plain ('clusterByAuto');
--> clusterByAuto|true
ALTER TABLE plain CLUSTER BY (nothing);
--! UNRESOLVED_COLUMN
SELECT clusterByAuto FROM (DESCRIBE DETAIL plain);
--> true
ALTER TABLE plain CLUSTER BY NONE;
SELECT clusterByAuto FROM (DESCRIBE DETAIL plain);
--> false

--# CLUSTER BY AUTO keeps the present keys, is copied by LIKE, and ends with keys or REPLACE
CREATE TABLE t (a INT, b INT) CLUSTER BY (b);
ALTER TABLE t CLUSTER BY AUTO;
SELECT clusterByAuto, clusteringColumns FROM (DESCRIBE DETAIL t);
--> true|[b]
SELECT contains(createtab_stmt, 'CLUSTER BY AUTO') FROM (SHOW CREATE TABLE t);
--> true
CREATE TABLE same LIKE t;
CREATE TABLE other LIKE t CLUSTER BY (a);
SELECT s.clusterByAuto, o.clusterByAuto FROM (DESCRIBE DETAIL same) s, (DESCRIBE DETAIL other) o;
--> true|false
ALTER TABLE t CLUSTER BY (a);
SELECT clusterByAuto, size(properties) FROM (DESCRIBE DETAIL t);
--> false|0
CREATE OR REPLACE TABLE same (a INT);
SELECT clusterByAuto FROM (DESCRIBE DETAIL same);
--> false

--# CLUSTER BY AUTO excludes partitions and ZORDER BY
CREATE TABLE t CLUSTER BY AUTO AS SELECT 1 AS a, 2 AS b;
OPTIMIZE t ZORDER BY (a);
--! DELTA_CLUSTERING_WITH_ZORDER_BY
OPTIMIZE t FULL;
CREATE TABLE p (a INT, b INT) PARTITIONED BY (a) CLUSTER BY AUTO;
--! DELTA_CLUSTER_BY_WITH_PARTITIONED_BY
CREATE TABLE p (a INT, b INT) PARTITIONED BY (a);
ALTER TABLE p CLUSTER BY AUTO;
--! DELTA_ALTER_TABLE_CLUSTER_BY_ON_PARTITIONED_TABLE_NOT_ALLOWED
ALTER TABLE p REPLACE PARTITIONED BY WITH CLUSTER BY AUTO;
SELECT clusterByAuto, clusteringColumns FROM (DESCRIBE DETAIL p);
--> true|[a]

--# the dry run of a table without queries, and without rows
CREATE TABLE t (a INT, flag BOOLEAN, s STRUCT<x: STRING>);
SHOW CLUSTERING RECOMMENDATIONS FOR t;
--: rank,clustering_columns,pruning_rate,is_current
--> 1|[]|NULL|true
SELECT * FROM t WHERE a = 1 AND flag AND s.x = 'k';
SELECT rank, replayed_queries FROM (SHOW CLUSTERING RECOMMENDATIONS FOR t);
--> 1|1
INSERT INTO t VALUES (NULL, true, named_struct('x', 'k'));
SELECT is_current FROM (SHOW CLUSTERING RECOMMENDATIONS FOR t) WHERE rank = 1;
--> true
OPTIMIZE t EXTENDED;
--: clustering_columns
--> []

--# ANALYZE counts values, which DESCRIBE EXTENDED shows
CREATE TABLE t (n INT, s STRING, xs ARRAY<INT>);
ANALYZE TABLE t COMPUTE STATISTICS FOR ALL COLUMNS;
INSERT INTO t VALUES (1, 'a', NULL), (1, 'bcd', NULL), (5, NULL, NULL);
ANALYZE TABLE t COMPUTE STATISTICS FOR COLUMNS N, s;
SELECT * FROM (DESCRIBE EXTENDED t s) WHERE info_name NOT IN ('col_name', 'data_type', 'comment');
--> min|a
--> max|bcd
--> num_nulls|1
--> distinct_count|2
--> avg_col_len|2
--> max_col_len|3
--> histogram|NULL
INSERT INTO t VALUES (7, 'e', NULL);
ANALYZE TABLE t COMPUTE STATISTICS NOSCAN;
SELECT data_type LIKE '% bytes, 4 rows' FROM (DESCRIBE EXTENDED t) WHERE col_name = 'Statistics';
--> true
ANALYZE TABLE t COMPUTE STATISTICS FOR COLUMNS nothing;
--! UNRESOLVED_COLUMN
ANALYZE TABLE t COMPUTE STATISTICS FOR COLUMNS xs;
--! UNSUPPORTED_FEATURE

--# COMPUTE DELTA STATISTICS follows the table's choice of columns
CREATE TABLE t (a INT, b INT) TBLPROPERTIES ('delta.dataSkippingStatsColumns' = 'a');
INSERT INTO t VALUES (1, 1);
INSERT INTO t VALUES (2, 2);
SELECT a FROM t WHERE b = 2;
--> 2
ANALYZE TABLE t COMPUTE DELTA STATISTICS;
SELECT size(properties) FROM (DESCRIBE DETAIL t);
--> 1
ALTER TABLE t SET TBLPROPERTIES ('delta.dataSkippingStatsColumns' = 'a,b');
ANALYZE TABLE t COMPUTE DELTA STATISTICS;
SELECT a FROM t WHERE b = 2;
--> 2
SELECT min(read_files), max(read_files) FROM system.storage.table_scans WHERE schema_name = current_schema();
--> 1|2
DELETE FROM t WHERE a = 1;
ANALYZE TABLE t COMPUTE STORAGE METRICS;

--# the property turns the default off, in ALTER as in CREATE
CREATE TABLE t (a INT);
ALTER TABLE t SET TBLPROPERTIES ('clusterByAuto' = 'false');
SELECT clusterByAuto FROM (DESCRIBE DETAIL t);
--> false
SHOW TBLPROPERTIES t ('clusterByAuto');
--> clusterByAuto|false
