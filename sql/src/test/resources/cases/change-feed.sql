-- The change data feed.

--# each statement's changes, by version
CREATE TABLE t (id INT, v STRING) TBLPROPERTIES ('delta.enableChangeDataFeed' = 'true');
INSERT INTO t VALUES (1, 'a'), (2, 'b'), (3, 'c');
UPDATE t SET v = 'B' WHERE id = 2;
DELETE FROM t WHERE id = 1;
OPTIMIZE t;
SELECT _commit_version, _change_type, id, v FROM table_changes('t', 0) ORDER BY 1, 2, 3;
--> 1|insert|1|a
--> 1|insert|2|b
--> 1|insert|3|c
--> 2|update_postimage|2|B
--> 2|update_preimage|2|b
--> 3|delete|1|a
SELECT count(*) FROM table_changes('t', 2, 2);
--> 2
SELECT count(*) FROM table_changes('t', 3, 99);
--> 1
SELECT count(*) FROM table_changes('t', 0, 0);
--> 0
SELECT count(*) FROM table_changes('t', '2001-01-01') c JOIN (DESCRIBE HISTORY t) h
  ON c._commit_version = h.version AND c._commit_timestamp = h.timestamp;
--> 6

--# a restore shows only the rows that it changes
CREATE TABLE t (x INT, p INT) PARTITIONED BY (p) TBLPROPERTIES ('delta.enableChangeDataFeed' = 'true');
INSERT INTO t VALUES (0, 1), (2, 1), (3, 1);
DELETE FROM t WHERE x = 2;
RESTORE t VERSION AS OF 1;
RESTORE t VERSION AS OF 2;
SELECT _commit_version, _change_type, 6 div x, p FROM table_changes('t', 2) ORDER BY 1;
--> 2|delete|3|1
--> 3|insert|3|1
--> 4|delete|3|1
TRUNCATE TABLE t;
SELECT _change_type, x FROM table_changes('t', 5) ORDER BY x;
--> delete|0
--> delete|3

--# columns that were renamed, added or widened
CREATE TABLE t (x INT) TBLPROPERTIES (
  'delta.enableChangeDataFeed' = 'true', 'delta.columnMapping.mode' = 'id', 'delta.enableTypeWidening' = 'true');
INSERT INTO t VALUES (1);
UPDATE t SET x = 2;
ALTER TABLE t RENAME COLUMN x TO y;
ALTER TABLE t ALTER COLUMN y TYPE BIGINT;
ALTER TABLE t ADD COLUMN z INT;
SELECT _change_type, y, z FROM table_changes('t', 2) ORDER BY y;
--> update_preimage|1|NULL
--> update_postimage|2|NULL
ALTER TABLE t DROP COLUMN y;
SELECT * FROM table_changes('t', 1);
--! DELTA_CHANGE_DATA_FEED_INCOMPATIBLE_DATA_SCHEMA
SELECT x FROM table_changes('t', 1, 1);
--> 1

--# changes that were not recorded, or are gone, are an error
CREATE TABLE t (x INT);
INSERT INTO t VALUES (1);
ALTER TABLE t SET TBLPROPERTIES ('delta.enableChangeDataFeed' = 'true');
UPDATE t SET x = 2;
INSERT INTO t VALUES (3);
SELECT * FROM table_changes('t', 1);
--! DELTA_MISSING_CHANGE_DATA
SELECT * FROM table_changes('t', 3, 2);
--! DELTA_INVALID_CDC_RANGE
SELECT * FROM table_changes('t', 5);
--! DELTA_CDC_START_VERSION_AFTER_LATEST
SELECT * FROM table_changes('t', '2999-01-01');
--! DELTA_TIMESTAMP_GREATER_THAN_COMMIT
SELECT * FROM table_changes('t', 1.5);
--! INVALID_PARAMETER_VALUE
VACUUM t;
SELECT count(*) FROM table_changes('t', 2);
--> 3
SET spark.databricks.delta.retentionDurationCheck.enabled = false;
VACUUM t RETAIN 0 HOURS;
SELECT * FROM table_changes('t', 2);
--! Start at version 4 or later
SELECT x FROM table_changes('t', 4);
--> 3

--# the feed's own columns are reserved
CREATE TABLE t (_commit_version INT);
ALTER TABLE t SET TBLPROPERTIES ('delta.enableChangeDataFeed' = 'true');
--! DELTA_TABLE_ALREADY_CONTAINS_CDC_COLUMNS
