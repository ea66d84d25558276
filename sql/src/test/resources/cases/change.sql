--# delete
CREATE TABLE t (id INT, v STRING);
INSERT INTO t VALUES (1, 'a'), (2, 'b'), (3, NULL), (4, 'd'), (5, 'e');
CREATE TABLE gone (id BIGINT);
INSERT INTO gone VALUES (4), (NULL);
DELETE FROM t WHERE v <> 'a' AND id < 4;
--: num_affected_rows
--> 1
DELETE FROM t WHERE id NOT IN (SELECT id FROM gone);
--> 0
DELETE FROM t x WHERE x.id IN (SELECT id FROM gone);
--> 1
DELETE FROM t WHERE EXISTS (SELECT 1 FROM gone WHERE gone.id + 1 = t.id);
--> 1
WITH least AS (SELECT min(id) AS id FROM t) DELETE FROM t WHERE id = (SELECT id FROM least);
SELECT * FROM t;
--> 3|NULL
SELECT version, operationMetrics.numDeletedRows, operationMetrics.numDeletionVectorsAdded, operationMetrics.numDeletionVectorsUpdated, operationMetrics.numAddedFiles FROM (DESCRIBE HISTORY t) WHERE version IN (2, 3) ORDER BY 1;
--> 2|1|1|0|0
--> 3|1|1|1|0
DELETE FROM t WHERE nope = 1;
--! UNRESOLVED_COLUMN
DELETE FROM t WHERE id;
--! DATATYPE_MISMATCH
DELETE FROM t WHERE max(id) > 1;
--! INVALID_WHERE_CONDITION
DELETE FROM t WHERE _metadata.row_index = 2;
--> 1
DESCRIBE DETAIL t;
--: numFiles
--> 0

--# a deleted row fails no later query
CREATE TABLE t (s STRING);
INSERT INTO t VALUES ('1'), ('x'), ('0'), ('20');
DELETE FROM t WHERE s IN ('x', '0');
SELECT s FROM t WHERE 100 div CAST(s AS INT) < 10;
--> 20

--# whole files go only if every row must match
CREATE TABLE t (d DOUBLE);
INSERT INTO t VALUES (1), (NULL);
INSERT INTO t VALUES (2), (CAST('NaN' AS DOUBLE));
INSERT INTO t VALUES (3), (4);
DELETE FROM t WHERE d < 10;
--> 4
SELECT d FROM t ORDER BY d;
--> NULL
--> NaN
DELETE FROM t;
--> 2

--# update sees the old row, and sets struct fields
CREATE SCHEMA changes;
CREATE TABLE changes.t (a INT, b INT, s STRUCT<x: INT, y: STRUCT<z: STRING, w: INT>>);
INSERT INTO changes.t VALUES (1, 2, struct(1, struct('z', 1))), (3, 4, NULL), (5, 6, NULL);
UPDATE changes.t SET a = b, t.b = a, s.y.z = concat('n', a) WHERE main.changes.t.a < 5;
--> 2
SELECT * FROM changes.t ORDER BY a;
--> 2|1|[1, [n1, 1]]
--> 4|3|[NULL, [n3, NULL]]
--> 5|6|NULL
UPDATE changes.t AS u SET s.y = named_struct('w', 7, 'z', 'q'), b = (SELECT max(a) FROM changes.t o WHERE o.a < u.a) WHERE a = 4;
SELECT b, s FROM changes.t WHERE a = 4;
--> 2|[NULL, [q, 7]]
UPDATE changes.t SET s = NULL, s.x = 1;
--! DELTA_CONFLICT_SET_COLUMN
UPDATE changes.t SET s.y = named_struct('w', 7);
--! DELTA_UPDATE_SCHEMA_MISMATCH_EXPRESSION
UPDATE changes.t SET s.q = 1;
--! UNRESOLVED_COLUMN
UPDATE changes.t SET a = max(a);
--! UNSUPPORTED_EXPR_FOR_OPERATOR
UPDATE changes.t SET a = row_number() OVER (ORDER BY a);
--! UNSUPPORTED_EXPR_FOR_OPERATOR
UPDATE changes.t SET a = explode(array(1, 2));
--! UNSUPPORTED_EXPR_FOR_OPERATOR
UPDATE changes.t SET a = 10 div (a - 5);
--! DIVIDE_BY_ZERO
UPDATE changes.t SET a = 10 div (a - 5) WHERE a <> 5;
SELECT sum(a) FROM changes.t;
--> -8
DROP SCHEMA changes CASCADE;

--# without deletion vectors, files are rewritten
CREATE TABLE t (id INT, p STRING) PARTITIONED BY (p) TBLPROPERTIES ('delta.enableDeletionVectors' = 'false');
INSERT INTO t VALUES (1, 'a'), (2, 'a'), (3, 'b'), (4, 'c'), (9, 'c');
UPDATE t SET p = 'z' WHERE id IN (2, 3, 5);
SELECT * FROM t ORDER BY id;
--> 1|a
--> 2|z
--> 3|z
--> 4|c
--> 9|c
SELECT m.numUpdatedRows, m.numCopiedRows, m.numRemovedFiles, m.numAddedFiles, m.numDeletionVectorsAdded FROM (SELECT operationMetrics AS m FROM (DESCRIBE HISTORY t LIMIT 1));
--> 2|1|2|2|0

--# merge with every kind of clause
CREATE TABLE t (id INT, n INT);
INSERT INTO t VALUES (1, 10), (2, 20), (3, 30), (4, 40), (5, 50), (NULL, 60), (6, 0);
MERGE INTO t USING (VALUES (1, 0), (2, 4), (3, -1), (7, 70), (8, 0), (9, -1), (NULL, 1)) AS s(id, n) ON t.id = s.id
  WHEN MATCHED AND s.n = 0 THEN DELETE
  WHEN MATCHED AND t.n div s.n > 0 THEN UPDATE SET n = t.n div s.n
  WHEN NOT MATCHED AND n > 0 THEN INSERT *
  WHEN NOT MATCHED BY TARGET AND n = 0 THEN INSERT (t.id) VALUES (id * 10)
  WHEN NOT MATCHED BY SOURCE AND n = 40 THEN DELETE
  WHEN NOT MATCHED BY SOURCE AND n > 0 THEN UPDATE SET n = n + 1;
--: num_affected_rows,num_updated_rows,num_deleted_rows,num_inserted_rows
--> 8|3|2|3
SELECT * FROM t ORDER BY id, n;
--> NULL|1
--> NULL|61
--> 2|5
--> 3|30
--> 5|51
--> 6|0
--> 7|70
--> 80|NULL
SELECT m.numSourceRows, m.numTargetRowsMatchedUpdated, m.numTargetRowsNotMatchedBySourceUpdated, m.numTargetRowsDeleted FROM (SELECT operationMetrics AS m FROM (DESCRIBE HISTORY t LIMIT 1));
--> 7|1|2|2

--# several source rows for one target row
CREATE TABLE t (id INT, n INT);
INSERT INTO t VALUES (1, 0), (2, 0);
CREATE TABLE s (id INT, n INT);
INSERT INTO s VALUES (1, 1), (1, 2);
MERGE INTO t USING s ON t.id = s.id WHEN MATCHED THEN UPDATE SET *;
--! DELTA_MULTIPLE_SOURCE_ROW_MATCHING_TARGET_ROW_IN_MERGE
MERGE INTO t USING s ON t.id = s.id WHEN MATCHED AND s.n = 1 THEN DELETE WHEN MATCHED THEN UPDATE SET *;
--! DELTA_MULTIPLE_SOURCE_ROW_MATCHING_TARGET_ROW_IN_MERGE
MERGE INTO t USING s ON t.id = s.id WHEN MATCHED AND s.n = 2 THEN UPDATE SET *;
--> 1|1|0|0
MERGE INTO t USING s ON t.id = s.id WHEN NOT MATCHED THEN INSERT *;
--> 0|0|0|0
MERGE INTO t USING s ON t.id = s.id WHEN MATCHED THEN DELETE;
--> 1|0|1|0
SELECT * FROM t;
--> 2|0

--# merge statements that are refused
CREATE TABLE t (id INT, n INT);
MERGE INTO t USING (SELECT 1 AS id) s ON t.id = s.id WHEN MATCHED THEN UPDATE SET *;
--! DELTA_MERGE_UNRESOLVED_EXPRESSION
MERGE INTO t USING t s ON t.id = s.id WHEN MATCHED THEN DELETE WHEN MATCHED AND s.n = 1 THEN DELETE;
--! NON_LAST_MATCHED_CLAUSE_OMIT_CONDITION
MERGE INTO t USING t s ON t.id = s.id WHEN NOT MATCHED THEN INSERT (id) VALUES (t.id);
--! UNRESOLVED_COLUMN
MERGE INTO t USING t s ON t.id = s.id WHEN NOT MATCHED BY SOURCE THEN UPDATE SET n = s.n;
--! UNRESOLVED_COLUMN
MERGE INTO t USING t s ON id = 1 WHEN MATCHED THEN DELETE;
--! AMBIGUOUS_REFERENCE
MERGE INTO t USING t s ON rand() < 0.5 WHEN MATCHED THEN DELETE;
--! DELTA_NON_DETERMINISTIC_FUNCTION_NOT_SUPPORTED
MERGE INTO t USING t s ON t.id = s.id;
--! PARSE_SYNTAX_ERROR

--# pruning by the source's keys keeps every match
CREATE TABLE t (id INT, s STRUCT<id: INT>, hit INT);
INSERT INTO t VALUES (9, struct(1), 0);
INSERT INTO t VALUES (1000, struct(2), 0);
INSERT INTO t VALUES (NULL, struct(3), 0);
MERGE INTO t USING (SELECT CAST(id AS STRING) AS id FROM range(5, 1001)) s ON s.id = t.id WHEN MATCHED THEN UPDATE SET hit = hit + 1;
--> 2|2|0|0
MERGE INTO t USING (SELECT CAST(NULL AS INT) AS id) s ON t.id <=> s.id WHEN MATCHED THEN UPDATE SET hit = hit + 1;
--> 1|1|0|0
MERGE INTO t USING (SELECT 9 AS id) s ON s.id = 9 AND t.id = s.id WHEN MATCHED THEN UPDATE SET hit = hit + 1;
--> 1|1|0|0
MERGE INTO t USING (VALUES ('9', true), ('x', false)) s(id, ok) ON CASE WHEN ok THEN t.id = s.id END WHEN MATCHED THEN UPDATE SET hit = hit + 1;
--> 1|1|0|0
MERGE INTO t USING (SELECT 1 AS id WHERE false) s ON t.id = s.id WHEN NOT MATCHED BY SOURCE AND hit = 1 THEN DELETE;
--> 2|0|2|0

--# the source runs once
CREATE TABLE t (id INT, v DOUBLE);
INSERT INTO t SELECT id, 0 FROM range(0, 200, 2);
MERGE INTO t USING (SELECT id, rand() AS v FROM range(200) WHERE rand() < 0.5) s ON t.id = s.id
  WHEN MATCHED THEN UPDATE SET * WHEN NOT MATCHED THEN INSERT * WHEN NOT MATCHED BY SOURCE THEN DELETE;
SELECT count(*) = count(DISTINCT id), min(v) > 0, count(*) = (SELECT operationMetrics.numSourceRows FROM (DESCRIBE HISTORY t LIMIT 1)) FROM t;
--> true|true|true

--# tables of one name in two schemas
CREATE SCHEMA one;
CREATE SCHEMA two;
CREATE TABLE one.t AS SELECT 1 AS id, 'old' AS v;
CREATE TABLE two.t AS SELECT 1 AS id, 'new' AS v;
MERGE INTO one.t USING two.t ON one.t.id = two.t.id WHEN MATCHED THEN UPDATE SET one.t.v = two.t.v;
SELECT * FROM one.t;
--> 1|new
DROP SCHEMA one CASCADE;
DROP SCHEMA two CASCADE;

--# merge with schema evolution
CREATE TABLE t (id INT, old STRING, s STRUCT<a: INT, b: INT>) TBLPROPERTIES ('delta.enableDeletionVectors' = 'false');
INSERT INTO t VALUES (1, 'o', struct(1, 1)), (2, 'o', struct(2, 2));
CREATE TABLE s AS SELECT id, id * 10 AS extra, 'u' AS unused, named_struct('c', 'c', 'a', 9) AS s FROM range(2, 4);
MERGE WITH SCHEMA EVOLUTION INTO t USING s src ON t.id = src.id WHEN MATCHED THEN UPDATE SET extra = src.extra;
SELECT * FROM t ORDER BY id;
--> 1|o|[1, 1]|NULL
--> 2|o|[2, 2]|20
MERGE WITH SCHEMA EVOLUTION INTO t USING s src ON t.id = src.id WHEN MATCHED THEN UPDATE SET * WHEN NOT MATCHED THEN INSERT *;
SELECT * FROM t ORDER BY id;
--> 1|o|[1, 1, NULL]|NULL|NULL
--> 2|o|[9, 2, c]|20|u
--> 3|NULL|[9, NULL, c]|30|u

--# merge widens the key that it joins on
CREATE TABLE t (id INT, v STRING) TBLPROPERTIES ('delta.enableTypeWidening' = 'true');
INSERT INTO t VALUES (1, 'old'), (2, 'old');
MERGE WITH SCHEMA EVOLUTION INTO t USING (VALUES (2, 'new'), (3000000000, 'new')) s(id, v) ON t.id = s.id AND t.id > 0
  WHEN MATCHED THEN UPDATE SET * WHEN NOT MATCHED THEN INSERT *;
SELECT * FROM t ORDER BY id;
--> 1|old
--> 2|new
--> 3000000000|new

--# the change feed of each statement
CREATE TABLE t (id INT, p STRING) PARTITIONED BY (p) TBLPROPERTIES ('delta.enableChangeDataFeed' = 'true', 'delta.columnMapping.mode' = 'name');
INSERT INTO t VALUES (1, 'a'), (2, 'a'), (3, 'b'), (4, 'c'), (5, 'd'), (6, 'd');
DELETE FROM t WHERE id = 1 OR p = 'b';
UPDATE t SET p = 'e' WHERE id = 5;
DELETE FROM t WHERE p = 'c';
MERGE INTO t USING (VALUES (2), (7)) s(id) ON t.id = s.id WHEN MATCHED THEN DELETE WHEN NOT MATCHED THEN INSERT (id) VALUES (id);
SELECT _commit_version, _change_type, id, p FROM table_changes('t', 2) ORDER BY 1, 2, 3;
--> 2|delete|1|a
--> 2|delete|3|b
--> 3|update_postimage|5|e
--> 3|update_preimage|5|d
--> 4|delete|4|c
--> 5|delete|2|a
--> 5|insert|7|NULL
