--# values, a query, a column list and BY NAME
CREATE TABLE t (id BIGINT, name STRING, score DOUBLE);
INSERT INTO t VALUES (1, 'a', 1.5), (2, NULL, 2);
--: num_affected_rows,num_inserted_rows
--> 2|2
INSERT INTO TABLE t (SCORE, id) VALUES (3, '3');
INSERT INTO t BY NAME SELECT 'd' AS name, 4 AS ID;
WITH more AS (SELECT id + 4 AS id FROM t WHERE id = 1) INSERT INTO t (id) SELECT * FROM more;
INSERT INTO t (SELECT 6, 'f', NULL);
SELECT * FROM t ORDER BY id;
--> 1|a|1.5
--> 2|NULL|2.0
--> 3|NULL|3.0
--> 4|d|NULL
--> 5|NULL|NULL
--> 6|f|NULL
INSERT INTO t SELECT * FROM t WHERE false;
--> 0|0
SELECT version, operation, operationParameters.mode, operationMetrics.numOutputRows, isBlindAppend FROM (DESCRIBE HISTORY t) WHERE version IN (1, 4, 6) ORDER BY 1;
--> 1|WRITE|Append|2|true
--> 4|WRITE|Append|1|false

--# rows that do not fit change nothing
CREATE TABLE t (id INT, day DATE);
INSERT INTO t VALUES (1);
--! DELTA_INSERT_COLUMN_ARITY_MISMATCH
INSERT INTO t (id) VALUES (1, NULL);
--! DELTA_INSERT_COLUMN_ARITY_MISMATCH
INSERT INTO t VALUES (1, NULL, 3);
--! DELTA_METADATA_MISMATCH
INSERT INTO t (idd) VALUES (1);
--! UNRESOLVED_COLUMN
--! Did you mean `id`
INSERT INTO t (id, ID) VALUES (1, 2);
--! COLUMN_ALREADY_EXISTS
INSERT INTO t BY NAME SELECT 1 AS other;
--! DELTA_METADATA_MISMATCH
INSERT INTO t VALUES (1, 5);
--! INCOMPATIBLE_DATA_FOR_TABLE
--! `day`
INSERT INTO t VALUES (1, NULL), (3000000000, NULL);
--! CAST_OVERFLOW_IN_TABLE_INSERT
INSERT INTO t VALUES (1, 'soon');
--! CAST_INVALID_INPUT
INSERT INTO t;
--! PARSE_SYNTAX_ERROR
CREATE VIEW v AS SELECT * FROM t;
INSERT INTO v VALUES (1, NULL);
--! EXPECT_TABLE_NOT_VIEW
CREATE TEMPORARY VIEW t AS SELECT 1 AS id;
DELETE FROM t;
--! EXPECT_TABLE_NOT_VIEW
SELECT count(*) FROM v;
--> 0

--# struct fields go by position, and by name with BY NAME
CREATE TABLE t (s STRUCT<a: INT, b: STRING>, l ARRAY<STRUCT<a: BIGINT, b: INT>>);
INSERT INTO t VALUES (named_struct('b', 1, 'a', 'x'), array(struct(1, 2)));
INSERT INTO t BY NAME SELECT named_struct('b', 'y', 'a', 2) AS s, array(named_struct('b', 3), NULL) AS l;
INSERT INTO t VALUES (NULL, array());
SELECT * FROM t ORDER BY s.a;
--> NULL|[]
--> [1, x]|[[1, 2]]
--> [2, y]|[[NULL, 3], NULL]
INSERT INTO t VALUES (struct(1), NULL);
--! DELTA_METADATA_MISMATCH

--# overwrite all, fixed partitions, or the partitions written
CREATE TABLE t (p STRING, id INT, q INT) PARTITIONED BY (p, q);
INSERT INTO t VALUES ('a', 1, 1), ('a', 2, 2), ('b', 3, 1), (NULL, 4, 1);
INSERT INTO t PARTITION (p = 'c', q) VALUES (5, 1);
INSERT OVERWRITE t PARTITION (p = 'a', q = '1') VALUES (6);
INSERT OVERWRITE TABLE t PARTITION (p = NULL) (q, id) VALUES (9, 7);
SELECT id, p, q FROM t ORDER BY id;
--> 2|a|2
--> 3|b|1
--> 5|c|1
--> 6|a|1
--> 7|NULL|9
SET spark.sql.sources.partitionOverwriteMode = dynamic;
INSERT OVERWRITE t PARTITION (p = 'a', q) VALUES (8, 2);
INSERT OVERWRITE t VALUES (NULL, 9, 9), ('d', 10, 1);
SELECT sort_array(collect_list(id)) FROM t;
--> [3, 5, 6, 8, 9, 10]
SET spark.sql.sources.partitionOverwriteMode = static;
INSERT OVERWRITE t SELECT p, id * 10, q FROM t WHERE p = 'b';
SELECT * FROM t;
--> b|30|1
INSERT INTO t PARTITION (id = 1) VALUES ('a', 1);
--! NON_PARTITION_COLUMN
INSERT INTO t PARTITION (p = 'a') (p, id) VALUES ('a', 1);
--! STATIC_PARTITION_COLUMN_IN_INSERT_COLUMN_LIST
TRUNCATE TABLE t PARTITION (p = 'b');
--! DELTA_TRUNCATE_TABLE_PARTITION_NOT_SUPPORTED
TRUNCATE TABLE t;
SELECT count(*) FROM t;
--> 0

--# replace where
CREATE TABLE t (id INT, v STRING);
INSERT INTO t VALUES (1, 'old'), (5, 'old'), (NULL, 'old');
INSERT INTO t VALUES (6, 'old');
INSERT INTO t REPLACE WHERE id >= 5 VALUES (7, 'new'), (NULL, 'new');
--! DELTA_REPLACE_WHERE_MISMATCH
INSERT INTO t REPLACE WHERE id >= 5 SELECT id + 2, 'new' FROM t WHERE id = 5;
--> 1|1
SELECT * FROM t ORDER BY id;
--> NULL|old
--> 1|old
--> 7|new
SELECT operation, operationParameters.predicate, operationMetrics.numDeletedRows FROM (DESCRIBE HISTORY t LIMIT 1);
--> WRITE|["id >= 5"]|2

--# not null, at any depth, and check
CREATE TABLE t (id INT NOT NULL, s STRUCT<a: INT NOT NULL, b: INT>);
ALTER TABLE t ADD CONSTRAINT small CHECK (id < 10 AND s.b > 0);
INSERT INTO t VALUES (1, struct(1, 1)), (NULL, struct(1, 1));
--! DELTA_NOT_NULL_CONSTRAINT_VIOLATED
--! column: id
INSERT INTO t VALUES (1, struct(NULL, 1));
--! column: s.a
INSERT INTO t VALUES (10, struct(1, 1));
--! DELTA_VIOLATE_CONSTRAINT_WITH_VALUES
--! small
--! id : 10
INSERT INTO t VALUES (1, struct(1, NULL));
--! DELTA_VIOLATE_CONSTRAINT_WITH_VALUES
INSERT INTO t SELECT a.id, struct(1, 1) FROM range(20) a JOIN range(2) b ON a.id % 100 = b.id;
UPDATE t SET id = id * 10;
--! DELTA_VIOLATE_CONSTRAINT_WITH_VALUES
MERGE INTO t USING (SELECT 5 AS id) n ON t.id = n.id WHEN NOT MATCHED THEN INSERT (id) VALUES (id);
--! DELTA_NOT_NULL_CONSTRAINT_VIOLATED
SELECT id FROM t ORDER BY id;
--> 0
--> 1

--# an empty partition value is stored, and judged, as NULL
CREATE TABLE t (id INT, p STRING NOT NULL) PARTITIONED BY (p);
INSERT INTO t VALUES (1, '');
--! DELTA_NOT_NULL_CONSTRAINT_VIOLATED

--# char and varchar
CREATE TABLE t (v VARCHAR(3), c CHAR(3), n STRUCT<string: STRING, l: ARRAY<VARCHAR(1)>>);
INSERT INTO t VALUES ('日本語   ', 'a', struct('unlimited', array('x', NULL))), (NULL, NULL, NULL);
SELECT concat('<', v, c, '>'), n FROM t ORDER BY v;
--> NULL|NULL
--> <日本語a  >|[unlimited, [x, NULL]]
INSERT INTO t (v) VALUES ('abcd');
--! DELTA_EXCEED_CHAR_VARCHAR_LIMIT
UPDATE t SET n.l = array('xy');
--! DELTA_EXCEED_CHAR_VARCHAR_LIMIT

--# defaults
CREATE TABLE t (id INT, v STRING DEFAULT concat('no', 'ne'), n INT DEFAULT 7);
INSERT INTO t (id) VALUES (1);
INSERT INTO t VALUES (2, DEFAULT, 1), (DEFAULT, 'x', DEFAULT);
INSERT INTO t VALUES (3);
UPDATE t SET n = DEFAULT, v = NULL WHERE id = 2;
MERGE INTO t USING (SELECT 4 AS id) s ON t.id = s.id WHEN NOT MATCHED THEN INSERT (id, v) VALUES (id, DEFAULT);
SELECT * FROM t ORDER BY id;
--> NULL|x|7
--> 1|none|7
--> 2|NULL|7
--> 3|none|7
--> 4|none|7

--# generated columns
CREATE TABLE t (ts TIMESTAMP, day DATE GENERATED ALWAYS AS (CAST(ts AS DATE))) PARTITIONED BY (day);
INSERT INTO t (ts) VALUES ('2031-01-01 10:00:00');
INSERT INTO t VALUES ('2031-01-02 10:00:00', DEFAULT), ('2031-01-03 10:00:00', '2031-01-03');
INSERT INTO t VALUES ('2031-01-04 10:00:00', '2031-01-05');
--! DELTA_VIOLATE_CONSTRAINT_WITH_VALUES
UPDATE t SET ts = ts + INTERVAL 10 DAYS WHERE day = '2031-01-01';
UPDATE t SET day = '2000-01-01';
--! DELTA_VIOLATE_CONSTRAINT_WITH_VALUES
MERGE INTO t USING (SELECT TIMESTAMP '2031-02-01 00:00:00' AS ts) s ON t.ts = s.ts WHEN NOT MATCHED THEN INSERT *;
SELECT day FROM t ORDER BY ts;
--> 2031-01-02
--> 2031-01-03
--> 2031-01-11
--> 2031-02-01

--# identity columns
CREATE TABLE t (id BIGINT GENERATED ALWAYS AS IDENTITY (START WITH 10 INCREMENT BY -5), v INT);
INSERT INTO t (v) VALUES (1), (2);
INSERT INTO t (id) VALUES (DEFAULT);
MERGE INTO t USING (VALUES (1), (3), (4)) s(v) ON t.v = s.v
  WHEN MATCHED THEN UPDATE SET v = 9
  WHEN NOT MATCHED AND v = 3 THEN INSERT *
  WHEN NOT MATCHED THEN INSERT (v) VALUES (v);
SELECT * FROM t ORDER BY id DESC;
--> 10|9
--> 5|2
--> 0|NULL
--> -5|3
--> -10|4
INSERT INTO t VALUES (1, 1);
--! DELTA_IDENTITY_COLUMNS_EXPLICIT_INSERT_NOT_SUPPORTED
UPDATE t SET id = 1;
--! DELTA_IDENTITY_COLUMNS_UPDATE_NOT_SUPPORTED
CREATE TABLE u (id BIGINT GENERATED BY DEFAULT AS IDENTITY (START WITH 9223372036854775807), v INT);
INSERT INTO u VALUES (5, 1), (DEFAULT, 2);
INSERT INTO u (v) VALUES (3);
--! ARITHMETIC_OVERFLOW
SELECT id FROM u ORDER BY v;
--> 5
--> 9223372036854775807

--# append-only tables
CREATE TABLE t (id INT) TBLPROPERTIES ('delta.appendOnly' = 'true');
INSERT INTO t VALUES (1);
MERGE INTO t USING (SELECT 2 AS id) s ON t.id = s.id WHEN NOT MATCHED THEN INSERT *;
DELETE FROM t WHERE id = 9;
--! DELTA_CANNOT_MODIFY_APPEND_ONLY
UPDATE t SET id = 3;
--! DELTA_CANNOT_MODIFY_APPEND_ONLY
INSERT OVERWRITE t VALUES (3);
--! DELTA_CANNOT_MODIFY_APPEND_ONLY
TRUNCATE TABLE t;
--! DELTA_CANNOT_MODIFY_APPEND_ONLY
SELECT sum(id) FROM t;
--> 3

--# schema evolution on request
CREATE TABLE t (id INT, s STRUCT<a: INT>) TBLPROPERTIES ('delta.columnMapping.mode' = 'name');
INSERT INTO t VALUES (1, struct(1));
INSERT WITH SCHEMA EVOLUTION INTO t SELECT 2, named_struct('x', 2, 'b', 'new'), true AS flag;
INSERT WITH SCHEMA EVOLUTION INTO t (id, note) VALUES (3, 'n');
SET spark.databricks.delta.schema.autoMerge.enabled = true;
INSERT INTO t BY NAME SELECT 1.5 AS price, 4 AS id;
INSERT INTO t BY NAME SELECT NULL AS nothing;
--! DELTA_UNSUPPORTED_DATA_TYPES
SELECT * FROM t ORDER BY id;
--> 1|[1, NULL]|NULL|NULL|NULL
--> 2|[2, new]|true|NULL|NULL
--> 3|NULL|NULL|n|NULL
--> 4|NULL|NULL|NULL|1.5

--# evolution widens types where the table allows it
CREATE TABLE t (n INT, l ARRAY<FLOAT>, keep INT) TBLPROPERTIES ('delta.enableTypeWidening' = 'true');
INSERT INTO t VALUES (1, array(0.5), 1);
INSERT INTO t VALUES (3000000000, NULL, 1);
--! CAST_OVERFLOW_IN_TABLE_INSERT
INSERT WITH SCHEMA EVOLUTION INTO t SELECT 3000000000, array(0.1D), 2.0D;
SELECT *, typeof(keep) FROM t ORDER BY n;
--> 1|[0.5]|1|int
--> 3000000000|[0.1]|2|int

--# the nearest setting forbids or allows evolution
CREATE CATALOG guarded WITH DBPROPERTIES ('tarn.schemaEvolution' = 'forbidden');
CREATE SCHEMA guarded.s;
CREATE TABLE guarded.s.t (id INT);
INSERT WITH SCHEMA EVOLUTION INTO guarded.s.t SELECT 1;
INSERT WITH SCHEMA EVOLUTION INTO guarded.s.t SELECT 1, 2 AS a;
--! SCHEMA_EVOLUTION_FORBIDDEN
--! the catalog `guarded`
ALTER SCHEMA guarded.s SET DBPROPERTIES ('tarn.schemaEvolution' = 'allowed');
INSERT WITH SCHEMA EVOLUTION INTO guarded.s.t SELECT 2, 2 AS a;
ALTER TABLE guarded.s.t SET TBLPROPERTIES ('tarn.schemaEvolution' = 'forbidden');
MERGE WITH SCHEMA EVOLUTION INTO guarded.s.t USING (SELECT 3 AS id, 4 AS b) s ON false WHEN NOT MATCHED THEN INSERT *;
--! the table has
SELECT * FROM guarded.s.t ORDER BY id;
--> 1|NULL
--> 2|2
DROP CATALOG guarded CASCADE;
