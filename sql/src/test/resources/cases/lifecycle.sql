-- A table's own rules, policies by tag, legal holds and ERASE. Time is tested in the package lifecycle.

--# a table's own rules are set, shown and dropped
CREATE TABLE t (id INT, at TIMESTAMP, s STRUCT<d: DATE>) DELETE ROWS 30 DAYS AFTER AT TBLPROPERTIES ('delta.columnMapping.mode' = 'name');
SELECT * FROM (SHOW TBLPROPERTIES t) WHERE key LIKE 'autottl%' ORDER BY key;
--> autottl.expireInDays|30
--> autottl.timestampColumn|at
ALTER TABLE t ARCHIVE ROWS 1 MONTH AFTER s.d;
ALTER TABLE t DELETE ROWS 2 YEARS AFTER at;
SELECT createtab_stmt LIKE '%DELETE ROWS 2 YEARS AFTER at%ARCHIVE ROWS 1 MONTHS AFTER s.d%' FROM (SHOW CREATE TABLE t);
--> true
ALTER TABLE t RENAME COLUMN at TO seen;
--! ROW_LIFECYCLE_COLUMN_IN_USE
ALTER TABLE t DROP COLUMN s;
--! DROP ROW ARCHIVAL
ALTER TABLE t DROP ROW DELETION;
ALTER TABLE t DROP ROW ARCHIVAL;
ALTER TABLE t RENAME COLUMN at TO seen;
SELECT * FROM (SHOW TBLPROPERTIES t) WHERE key LIKE 'auto%';
--0

--# a rule that makes no sense changes nothing
CREATE TABLE t (id INT) DELETE ROWS 1 DAYS AFTER id;
--! ROW_LIFECYCLE_INVALID_COLUMN_TYPE
CREATE TABLE t (at DATE) DELETE ROWS 1 DAYS AFTER att;
--! UNRESOLVED_COLUMN
CREATE TABLE t (at DATE) DELETE ROWS -1 DAYS AFTER at;
--! from 0 to
CREATE TABLE t (at DATE) DELETE ROWS 1 HOURS AFTER at;
--! DAYS, MONTHS or YEARS
CREATE TABLE t (at DATE) DELETE ROWS 1 DAYS AFTER at DELETE ROWS 2 DAYS AFTER at;
--! given twice
SHOW TABLES;
--0

--# a rule goes by a struct's field, and ends when its table is replaced
CREATE TABLE t DELETE ROWS 1 DAYS AFTER s.d AS
SELECT * FROM VALUES (1, named_struct('d', DATE '2001-01-01')), (2, named_struct('d', DATE '2999-01-01')), (3, NULL) v(id, s);
RUN PREDICTIVE OPTIMIZATION FOR TABLE t DRY RUN;
SELECT count(*) FROM t;
--> 3
RUN PREDICTIVE OPTIMIZATION FOR TABLE t;
SELECT id FROM t ORDER BY id;
--> 2
--> 3
CREATE OR REPLACE TABLE t AS SELECT 4 AS id, named_struct('d', DATE '2001-01-01') AS s;
RUN PREDICTIVE OPTIMIZATION FOR TABLE t;
SELECT id FROM t;
--> 4

--# policies follow tags, and EXPLAIN shows what would go
CREATE CATALOG life_policies;
USE life_policies.default;
CREATE GOVERNED TAG life_class VALUES ('short');
CREATE GOVERNED TAG life_time;
CREATE TABLE one AS SELECT * FROM VALUES (1, DATE '2001-01-01'), (2, DATE '2999-01-01') v(id, at);
CREATE TABLE two AS SELECT at, at AS again FROM one;
CREATE TABLE later AS SELECT * FROM one;
ALTER TABLE one SET TAGS ('life_class' = 'short');
ALTER TABLE two SET TAGS ('life_class' = 'short');
ALTER TABLE one ALTER COLUMN at SET TAGS ('life_time');
ALTER TABLE two ALTER COLUMN at SET TAGS ('life_time');
ALTER TABLE two ALTER COLUMN again SET TAGS ('life_time');
ALTER TABLE later ALTER COLUMN at SET TAGS ('life_time');
CREATE POLICY p ON CATALOG life_policies DELETE ROWS 90 DAYS AFTER happened FOR TABLES
WHEN has_tag_value('life_class', 'short') MATCH COLUMNS has_tag('life_time') AS happened;
EXPLAIN ALTER TABLE later SET TAGS ('life_class' = 'short');
RUN PREDICTIVE OPTIMIZATION FOR CATALOG life_policies;
SELECT (SELECT count(*) FROM one), (SELECT count(*) FROM two), (SELECT count(*) FROM later);
--> 1|2|2
SELECT table_name, status, is_compliant, policy_source, problems LIKE '%2 columns match%' FROM system.storage.lifecycle
WHERE catalog_name = 'life_policies' ORDER BY 1;
--> later|NOT_COVERED|true|NULL|NULL
--> one|GRACE_PERIOD|true|CATALOG life_policies|NULL
--> two|NOT_COMPLIANT|false|CATALOG life_policies|true
CREATE POLICY minimum ON TABLE later RETAIN ROWS 500 YEARS AFTER happened FOR TABLES MATCH COLUMNS has_tag('life_time') AS happened;
ALTER TABLE later SET TAGS ('life_class' = 'short');
RUN PREDICTIVE OPTIMIZATION FOR TABLE later;
SELECT conflicts LIKE 'RETAIN ROWS 500 YEARS%outranks DELETE ROWS 90 DAYS%', (SELECT count(*) FROM later) FROM system.storage.lifecycle
WHERE catalog_name = 'life_policies' AND table_name = 'later';
--> true|2
DROP GOVERNED TAG life_class;
DROP POLICY minimum ON TABLE later;
RUN PREDICTIVE OPTIMIZATION FOR TABLE later;
SELECT count(*) FROM later;
--> 2

--# a hold refuses all that would lose rows or history
CREATE CATALOG life_holds;
USE life_holds.default;
CREATE SCHEMA elsewhere;
CREATE GOVERNED TAG life_case VALUES ('open', 'closed');
CREATE TABLE t (id INT, at DATE) TBLPROPERTIES ('delta.columnMapping.mode' = 'name');
INSERT INTO t VALUES (1, DATE '2001-01-01');
CREATE TABLE other AS SELECT 1 AS id;
ALTER SCHEMA default SET TAGS ('life_case' = 'open');
ALTER TABLE other SET TAGS ('life_case' = 'closed');
CREATE POLICY h ON CATALOG life_holds HOLD ROWS FOR TABLES WHEN has_tag_value('life_case', 'open');
DELETE FROM t WHERE id = 99;
--! LEGAL_HOLD
UPDATE t SET id = 2;
--! LEGAL_HOLD
MERGE INTO t USING other o ON t.id = o.id WHEN MATCHED THEN DELETE;
--! LEGAL_HOLD
INSERT OVERWRITE t VALUES (2, NULL);
--! LEGAL_HOLD
INSERT INTO t REPLACE WHERE id = 1 VALUES (1, NULL);
--! LEGAL_HOLD
TRUNCATE TABLE t;
--! LEGAL_HOLD
RESTORE t TO VERSION AS OF 0;
--! LEGAL_HOLD
CREATE OR REPLACE TABLE t (x INT);
--! LEGAL_HOLD
CREATE OR REPLACE TABLE t CLONE other;
--! LEGAL_HOLD
ALTER TABLE t DROP COLUMN at;
--! LEGAL_HOLD
VACUUM t;
--! LEGAL_HOLD
ERASE FROM t WHERE id = 1;
--! LEGAL_HOLD
DROP TABLE t;
--! LEGAL_HOLD
DROP SCHEMA default CASCADE;
--! LEGAL_HOLD
DROP CATALOG life_holds CASCADE;
--! LEGAL_HOLD
ALTER TABLE t RENAME TO elsewhere.t;
--! LEGAL_HOLD
ALTER TABLE t SET TAGS ('life_case' = 'closed');
--! LEGAL_HOLD
ALTER SCHEMA default UNSET TAGS ('life_case');
--! LEGAL_HOLD
ALTER GOVERNED TAG life_case SET VALUES ('open', 'closed', 'new');
--! LEGAL_HOLD
DROP GOVERNED TAG life_case;
--! LEGAL_HOLD
INSERT INTO t VALUES (2, NULL);
MERGE INTO t USING (SELECT 3 AS id) o ON t.id = o.id WHEN NOT MATCHED THEN INSERT (id) VALUES (o.id);
OPTIMIZE t;
ALTER TABLE t ADD COLUMN note STRING;
ALTER TABLE t RENAME TO renamed;
ALTER TABLE renamed DELETE ROWS 1 DAYS AFTER at;
RUN PREDICTIVE OPTIMIZATION FOR TABLE renamed;
SELECT count(*) FROM renamed;
--> 3
DELETE FROM other;
DROP POLICY h ON CATALOG life_holds;
DELETE FROM renamed;
--> 3

--# ERASE ends earlier time travel, and says so
CREATE TABLE erased AS SELECT id FROM range(10);
ERASE FROM erased;
--! expected WHERE
ERASE FROM erased WHERE nothing = 1;
--! UNRESOLVED_COLUMN
EXPLAIN ERASE FROM erased WHERE id < 3;
SELECT count(*) FROM erased VERSION AS OF 0;
--> 10
ERASE FROM erased e WHERE e.id IN (SELECT id FROM erased WHERE id < 3);
--: notice,num_affected_rows,status
--> Time travel, RESTORE and the change feed end for every earlier version of this table.|3|REMOVED
SELECT count(*) FROM erased;
--> 7
SELECT count(*) FROM erased VERSION AS OF 0;
--! oldest version left
SELECT removal_type, row_count, physically_removed_at IS NOT NULL FROM system.storage.lifecycle_removals WHERE schema_name = current_schema() AND table_name = 'erased';
--> ERASE|3|true
