-- OPTIMIZE, ZORDER BY, REORG and the end of partitioning.

--# OPTIMIZE three times commits once
CREATE TABLE t (k INT, v STRING) CLUSTER BY (k);
OPTIMIZE t;
INSERT INTO t VALUES (2, 'b'), (NULL, 'n');
INSERT INTO t VALUES (1, 'a');
OPTIMIZE t;
OPTIMIZE t;
OPTIMIZE t FULL;
SELECT version, operationParameters['clusterBy'], operationMetrics['numRemovedFiles'], operationMetrics['numAddedFiles']
FROM (DESCRIBE HISTORY t) WHERE operation = 'OPTIMIZE';
--> 3|["k"]|2|1
SELECT k, v FROM t ORDER BY _metadata.row_index;
--> NULL|n
--> 1|a
--> 2|b

--# only FULL redoes the files of earlier keys, and a renamed key is the same key
CREATE TABLE t CLUSTER BY (a) TBLPROPERTIES ('delta.targetFileSize' = '16kb', 'delta.columnMapping.mode' = 'name')
AS SELECT id AS a, id * 7919 % 10007 AS b FROM range(10000);
OPTIMIZE t;
ALTER TABLE t RENAME COLUMN a TO c;
OPTIMIZE t FULL;
ALTER TABLE t CLUSTER BY (b);
OPTIMIZE t;
SELECT count(*) FROM (DESCRIBE HISTORY t) WHERE operation = 'OPTIMIZE';
--> 1
OPTIMIZE t FULL;
SELECT count(DISTINCT _metadata.file_name) FROM t WHERE b < 500;
--> 1
SELECT count(*), sum(c) FROM t;
--> 10000|49995000

--# WHERE selects partitions exactly
CREATE TABLE t (x INT, p INT) PARTITIONED BY (p);
INSERT INTO t VALUES (1, 1), (1, 2), (1, 3), (1, NULL);
INSERT INTO t VALUES (2, 1), (2, 2), (2, 3), (2, NULL);
OPTIMIZE t WHERE p % 2 = 1;
SELECT p, count(DISTINCT _metadata.file_name) FROM t GROUP BY p ORDER BY p;
--> NULL|2
--> 1|1
--> 2|2
--> 3|1
OPTIMIZE t WHERE x = 1;
--! DELTA_NON_PARTITION_COLUMN_REFERENCE
OPTIMIZE t WHERE nothing = 1;
--! UNRESOLVED_COLUMN
OPTIMIZE t FULL;
--! DELTA_OPTIMIZE_FULL_NOT_SUPPORTED

--# WHERE on a clustered table selects the files that may match
CREATE TABLE t (k INT) CLUSTER BY (k);
INSERT INTO t VALUES (1);
INSERT INTO t VALUES (2), (20);
INSERT INTO t VALUES (30);
OPTIMIZE t WHERE k < 10;
SELECT min(k), max(k) FROM t GROUP BY _metadata.file_name ORDER BY 1;
--> 1|20
--> 30|30

--# ZORDER BY cuts each partition, once
CREATE TABLE t PARTITIONED BY (p) TBLPROPERTIES ('delta.targetFileSize' = '16kb')
AS SELECT id * 7919 % 20011 AS x, id * 104729 % 20021 AS y, id % 2 AS p, array(1) AS a FROM range(20000);
OPTIMIZE t ZORDER BY (X, y);
OPTIMIZE t ZORDER BY y, x;
SELECT operationParameters['zOrderBy'] FROM (DESCRIBE HISTORY t) WHERE operation = 'OPTIMIZE';
--> ["X","y"]
SELECT count(*), count(DISTINCT _metadata.file_name) > 8 FROM t;
--> 20000|true
SELECT count(DISTINCT _metadata.file_name) FROM t WHERE x < 2000 AND y < 2000;
--> 2
OPTIMIZE t ZORDER BY (p);
--! DELTA_ZORDERING_ON_PARTITION_COLUMN
OPTIMIZE t ZORDER BY (a);
--! DELTA_ZORDERING_ON_COLUMN_WITHOUT_STATS
OPTIMIZE t ZORDER BY (z);
--! UNRESOLVED_COLUMN

--# a hierarchical key is separated first
CREATE TABLE t CLUSTER BY (x, kind)
TBLPROPERTIES ('delta.targetFileSize' = '16kb', 'delta.liquid.hierarchicalClusteringColumns' = 'kind')
AS SELECT id * 7919 % 20011 AS x, CASE WHEN id % 2 = 0 THEN -1 ELSE id END AS kind FROM range(20000);
OPTIMIZE t;
SELECT count(*) FROM (SELECT 1 FROM t GROUP BY _metadata.file_name HAVING min(kind) = -1 AND max(kind) > -1);
--> 0

--# a table that allows only appends, or records changes, can be optimized
CREATE TABLE t (k INT) CLUSTER BY (k) TBLPROPERTIES ('delta.appendOnly' = 'true', 'delta.enableChangeDataFeed' = 'true');
INSERT INTO t VALUES (1);
INSERT INTO t VALUES (2);
OPTIMIZE t;
SELECT count(*), count(DISTINCT _metadata.file_name) FROM t;
--> 2|1

--# REORG purges deleted rows and dropped fields, and nothing else
CREATE TABLE t (k INT, secret STRING, s ARRAY<STRUCT<a: INT, b: INT>>, m MAP<INT, INT>, p INT) PARTITIONED BY (p)
TBLPROPERTIES ('delta.columnMapping.mode' = 'name');
INSERT INTO t SELECT id, 'x', array(named_struct('a', 1, 'b', 2)), NULL, id % 2 FROM range(100);
REORG TABLE t APPLY (PURGE);
DELETE FROM t WHERE k < 2;
REORG t WHERE p = 0 APPLY (PURGE);
REORG TABLE t APPLY (PURGE);
ALTER TABLE t DROP COLUMN secret;
REORG TABLE t APPLY (PURGE);
ALTER TABLE t DROP COLUMN s.element.b;
REORG TABLE t APPLY (PURGE);
REORG TABLE t APPLY (PURGE);
SELECT operationMetrics['numRemovedFiles'], operationMetrics['numDeletionVectorsRemoved']
FROM (DESCRIBE HISTORY t) WHERE operation = 'REORG' ORDER BY version;
--> 1|1
--> 1|1
--> 2|0
--> 2|0
SELECT count(*), sum(k), sum(s[0].a) FROM t;
--> 98|4949|98

--# partitions become clustering keys with no rewrite
CREATE TABLE t (x DECIMAL(38,2), p STRING, d DATE) PARTITIONED BY (p, d);
INSERT INTO t VALUES (12345678901234567890.01, 'a', DATE '2031-01-01'), (2, '', NULL), (3, 'c', DATE '2031-01-03'), (4, 'c', DATE '2031-01-03');
DELETE FROM t WHERE x = 4;
ALTER TABLE t REPLACE PARTITIONED BY WITH CLUSTER BY (d, x) DRY RUN;
SELECT size(partitionColumns) FROM (DESCRIBE DETAIL t);
--> 2
ALTER TABLE t REPLACE PARTITIONED BY WITH CLUSTER BY (d, x);
SELECT size(partitionColumns), array_join(clusteringColumns, ' '), properties['delta.liquid.hierarchicalClusteringColumns'] FROM (DESCRIBE DETAIL t);
--> 0|d x|d
SELECT x, p, d FROM t ORDER BY x;
--> 2.00|NULL|NULL
--> 3.00|c|2031-01-03
--> 12345678901234567890.01|a|2031-01-01
SELECT p FROM t WHERE x > 12345678901234567890.00;
--> a
SELECT count(*) FROM t VERSION AS OF 1 WHERE p = 'c';
--> 2
ALTER TABLE t REPLACE PARTITIONED BY WITH CLUSTER BY;
--! TABLE_NOT_PARTITIONED
