-- CREATE INDEX, DROP INDEX and SHOW INDEXES.

--# an index is created, listed and dropped
CREATE TABLE t (k INT, s STRUCT<`a b`: STRING>);
INSERT INTO t VALUES (1, named_struct('a b', 'x')), (2, NULL);
CREATE INDEX by_k ON t (K);
CREATE INDEX `By, field` ON TABLE t (s.`a b`);
SELECT index_name, column_name, usable, indexed_files, total_files, size_in_bytes > 0 FROM (SHOW INDEXES FROM t) ORDER BY 2;
--> by_k|k|true|1|1|true
--> By, field|s.`a b`|true|1|1|true
SELECT k FROM t WHERE s.`a b` = 'x';
--> 1
DROP INDEX BY_K ON t;
DROP INDEX IF EXISTS by_k ON t;
SELECT index_name FROM (SHOW INDEXES);
--> By, field
DROP INDEX `by, field`;
DROP INDEX IF EXISTS `by, field`;
SELECT count(*) FROM (SHOW INDEXES ON t);
--> 0
SELECT operation, operationParameters['name'] FROM (DESCRIBE HISTORY t) WHERE version IN (2, 5) ORDER BY version;
--> CREATE INDEX|by_k
--> DROP INDEX|by, field

--# statements that do not fit change nothing
CREATE TABLE t (k INT, p INT, a ARRAY<INT>, s STRUCT<x: INT>) PARTITIONED BY (p);
CREATE TABLE u (k INT);
CREATE VIEW v AS SELECT k FROM t;
CREATE INDEX i ON t (k);
CREATE INDEX i ON u (k);
CREATE INDEX IF NOT EXISTS I ON t (s.x);
CREATE INDEX I ON t (s.x);
--! INDEX_ALREADY_EXISTS
CREATE INDEX j ON t (k);
--! INDEX_ALREADY_EXISTS
CREATE INDEX j ON t (kk);
--! UNRESOLVED_COLUMN
CREATE INDEX j ON t (p);
--! UNSUPPORTED_INDEX_COLUMN
CREATE INDEX j ON t (a);
--! UNSUPPORTED_INDEX_COLUMN
CREATE INDEX j ON t (s);
--! UNSUPPORTED_INDEX_COLUMN
CREATE INDEX j ON t (k, s.x);
--! UNSUPPORTED_INDEX_COLUMN
CREATE UNIQUE INDEX j ON t (s.x);
--! UNSUPPORTED_FEATURE
CREATE INDEX ON t (s.x);
--! PARSE_SYNTAX_ERROR
CREATE INDEX j ON v (k);
--! EXPECT_TABLE_NOT_VIEW
CREATE INDEX j ON missing (k);
--! TABLE_OR_VIEW_NOT_FOUND
DROP INDEX j ON t;
--! INDEX_NOT_FOUND
DROP INDEX j;
--! INDEX_NOT_FOUND
DROP INDEX i;
--! AMBIGUOUS_INDEX_NAME
SELECT count(*) FROM (DESCRIBE HISTORY t);
--> 2
SELECT minReaderVersion, minWriterVersion FROM (DESCRIBE DETAIL t);
--> 1|2

--# an index follows its column's name, and goes with the column
CREATE TABLE t TBLPROPERTIES ('delta.columnMapping.mode' = 'name', 'tarn.index.i' = 'a')
AS SELECT * FROM VALUES (1, 2), (5, 6) v(a, b);
ALTER TABLE t RENAME COLUMN a TO c;
ALTER TABLE t RENAME COLUMN b TO a;
SELECT column_name, indexed_files FROM (SHOW INDEXES FROM t);
--> c|1
SELECT c FROM t WHERE a = 2 AND c = 1;
--> 1
ALTER TABLE t DROP COLUMN c;
SELECT count(*) FROM (SHOW INDEXES FROM t);
--> 0

--# LIKE keeps indexes, and REPLACE starts without them
CREATE TABLE t (k INT);
CREATE INDEX i ON t (k);
CREATE TABLE u LIKE t;
INSERT INTO u VALUES (1);
CREATE OR REPLACE TABLE t AS SELECT 'a' AS k;
SELECT index_name, indexed_files FROM (SHOW INDEXES);
--> i|1
