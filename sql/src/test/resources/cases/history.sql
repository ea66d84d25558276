-- DESCRIBE HISTORY, time travel, RESTORE, CLONE and VACUUM.

--# history lists commits newest first, and is a subquery
CREATE TABLE t (x INT);
INSERT INTO t VALUES (1), (2);
DELETE FROM t WHERE x = 1;
DESCRIBE HISTORY t;
--: version,operation,readVersion,isBlindAppend,userName
--> 2|DELETE|1|false|admin
--> 1|WRITE|0|true|admin
--> 0|CREATE TABLE|NULL|true|admin
DESC HISTORY t LIMIT 1;
--: version
--> 2
SELECT operationMetrics['numOutputRows'], job.jobId FROM (DESCRIBE HISTORY t) WHERE operation = 'WRITE';
--> 2|NULL
DESCRIBE HISTORY t LIMIT 0;
--! at least 1

--# a table may be called history
CREATE TABLE history (x INT);
DESCRIBE history;
--: col_name
--> x

--# time travel names the versions that exist
CREATE TABLE t (x INT);
INSERT INTO t VALUES (1);
INSERT INTO t VALUES (2);
SELECT x FROM t VERSION AS OF 1;
--> 1
SELECT x FROM t VERSION AS OF 3;
--! The oldest version left is 0, and the newest is 2
SELECT x FROM t TIMESTAMP AS OF '2001-01-01';
--! DELTA_TIMESTAMP_EARLIER_THAN_COMMIT_RETENTION

--# restore brings back rows, deleted or not, and can itself be undone
CREATE TABLE t (x INT);
INSERT INTO t VALUES (1), (2), (3);
DELETE FROM t WHERE x = 2;
INSERT INTO t VALUES (4);
RESTORE TABLE t TO VERSION AS OF 1;
--: num_of_files_after_restore,num_removed_files,num_restored_files
--> 1|2|1
SELECT sum(x) FROM t;
--> 6
RESTORE t VERSION AS OF 3;
SELECT sum(x) FROM t;
--> 8
RESTORE t VERSION AS OF 9;
--! DELTA_VERSION_NOT_FOUND
RESTORE t;
--! PARSE_SYNTAX_ERROR

--# restore brings back columns, keys and properties
CREATE TABLE t (a INT, b INT) CLUSTER BY (a);
INSERT INTO t VALUES (1, 2);
ALTER TABLE t SET TBLPROPERTIES ('delta.columnMapping.mode' = 'name');
ALTER TABLE t CLUSTER BY (b);
ALTER TABLE t DROP COLUMN a;
ALTER TABLE t ADD COLUMN a STRING;
INSERT INTO t VALUES (3, 'x');
RESTORE t VERSION AS OF 1;
SELECT * FROM t;
--> 1|2
SELECT clusteringColumns[0], size(properties) FROM (DESCRIBE DETAIL t);
--> a|0
RESTORE t VERSION AS OF 6;
SELECT * FROM t ORDER BY b;
--> 2|NULL
--> 3|x

--# restore never hands out an identity value twice
CREATE TABLE t (id BIGINT GENERATED ALWAYS AS IDENTITY, x INT);
INSERT INTO t (x) VALUES (1);
INSERT INTO t (x) VALUES (2);
RESTORE t VERSION AS OF 1;
INSERT INTO t (x) VALUES (3);
SELECT (SELECT max(id) FROM t) > (SELECT max(id) FROM t VERSION AS OF 2);
--> true

--# restore takes no rows from an append-only table
CREATE TABLE t (x INT) TBLPROPERTIES ('delta.appendOnly' = 'true');
INSERT INTO t VALUES (1);
RESTORE t VERSION AS OF 0;
--! DELTA_CANNOT_MODIFY_APPEND_ONLY

--# clones start equal and then go their own ways
CREATE TABLE t (x INT, p STRING) PARTITIONED BY (p) TBLPROPERTIES ('delta.columnMapping.mode' = 'id');
INSERT INTO t VALUES (1, 'a b'), (2, 'a b'), (4, 'a b'), (8, NULL);
DELETE FROM t WHERE x = 1;
CREATE TABLE s SHALLOW CLONE t;
--: source_num_of_files,num_copied_files
--> 2|0
CREATE TABLE d CLONE t TBLPROPERTIES ('team' = 'red');
--: source_num_of_files,num_copied_files
--> 2|2
CREATE TABLE old DEEP CLONE t VERSION AS OF 1;
DELETE FROM s WHERE x = 2;
DELETE FROM d WHERE x = 4;
SELECT (SELECT sum(x) FROM t), (SELECT sum(x) FROM s), (SELECT sum(x) FROM d), (SELECT sum(x) FROM old);
--> 14|12|10|15
SELECT x FROM s WHERE p = 'a b';
--> 4
SELECT operation, operationParameters['sourceVersion'] FROM (DESCRIBE HISTORY old);
--> CLONE|1

--# a clone can replace a table, but not its own source
CREATE TABLE t (x INT NOT NULL) CLUSTER BY (x);
INSERT INTO t VALUES (1);
CREATE TABLE c AS SELECT 'old' AS y;
CREATE TABLE c CLONE t;
--! TABLE_OR_VIEW_ALREADY_EXISTS
CREATE TABLE IF NOT EXISTS c CLONE t;
SELECT * FROM c;
--> old
CREATE OR REPLACE TABLE c SHALLOW CLONE t;
--: num_removed_files
--> 1
INSERT INTO t VALUES (2);
REPLACE TABLE c SHALLOW CLONE t;
SELECT count(*) FROM c;
--> 2
INSERT INTO c VALUES (NULL);
--! DELTA_NOT_NULL_CONSTRAINT_VIOLATED
SELECT * FROM c VERSION AS OF 0;
--> old
REPLACE TABLE absent CLONE t;
--! TABLE_OR_VIEW_NOT_FOUND
CREATE OR REPLACE TABLE t SHALLOW CLONE t;
--! clone of itself

--# a clone that gains column mapping still finds its columns
CREATE TABLE t AS SELECT 7 AS x;
CREATE TABLE c SHALLOW CLONE t TBLPROPERTIES ('delta.columnMapping.mode' = 'name');
ALTER TABLE c RENAME COLUMN x TO y;
SELECT y FROM c;
--> 7
CREATE TABLE e CLONE t TBLPROPERTIES ('delta.columnMapping.mode' = 'id');
--! DELTA_UNSUPPORTED_COLUMN_MAPPING_MODE_CHANGE

--# vacuum spares the files of clones, and of their clones
CREATE TABLE t (x INT);
INSERT INTO t VALUES (1), (2), (4);
DELETE FROM t WHERE x = 1;
CREATE TABLE child SHALLOW CLONE t;
CREATE TABLE grandchild SHALLOW CLONE child;
CREATE TABLE copy DEEP CLONE child;
TRUNCATE TABLE t;
ALTER TABLE child SET TBLPROPERTIES ('delta.deletedFileRetentionDuration' = 'interval 0 hours');
TRUNCATE TABLE child;
SET spark.databricks.delta.retentionDurationCheck.enabled = false;
VACUUM t RETAIN 0 HOURS;
VACUUM child RETAIN 0 HOURS;
SELECT sum(x) FROM grandchild;
--> 6
ALTER TABLE grandchild SET TBLPROPERTIES ('delta.deletedFileRetentionDuration' = 'interval 0 hours');
TRUNCATE TABLE grandchild;
VACUUM t RETAIN 0 HOURS;
SELECT operation, operationMetrics['numDeletedFiles'] FROM (DESCRIBE HISTORY t LIMIT 2) ORDER BY version;
--> VACUUM START|NULL
--> VACUUM END|2
SELECT sum(x) FROM copy;
--> 6
SELECT * FROM t VERSION AS OF 2;
--! The oldest version left is 3
RESTORE t VERSION AS OF 1;
--! The oldest version left is 3

--# vacuum refuses a short or senseless retention
CREATE TABLE t (x INT);
VACUUM t RETAIN 167.5 HOURS DRY RUN;
--! DELTA_VACUUM_RETENTION_PERIOD_TOO_SHORT
VACUUM t RETAIN -1 HOURS;
--! DELTA_VACUUM_RETENTION_PERIOD_NEGATIVE
VACUUM t RETAIN 7 DAYS;
--! PARSE_SYNTAX_ERROR
VACUUM t RETAIN 999999999999999999999 HOURS;
--! a number of hours
SELECT count(*) FROM (DESCRIBE HISTORY t);
--> 1
VACUUM t RETAIN 168 HOURS LITE;
SELECT count(*) FROM (DESCRIBE HISTORY t);
--> 3
