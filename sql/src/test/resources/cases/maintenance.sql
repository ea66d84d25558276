--# the nearest setting wins
CREATE CATALOG upkept;
CREATE SCHEMA upkept.s;
CREATE TABLE upkept.s.t (n INT);
SELECT data_type FROM (DESCRIBE EXTENDED upkept.s.t) WHERE col_name = 'Predictive Optimization';
--> ENABLE (inherited from METASTORE)
ALTER CATALOG upkept DISABLE PREDICTIVE OPTIMIZATION;
SELECT data_type FROM (DESCRIBE EXTENDED upkept.s.t) WHERE col_name = 'Predictive Optimization';
--> DISABLE (inherited from CATALOG upkept)
SELECT info_value FROM (DESCRIBE CATALOG EXTENDED upkept) WHERE info_name = 'Predictive Optimization';
--> DISABLE
RUN PREDICTIVE OPTIMIZATION FOR CATALOG upkept;
SELECT DISTINCT decision, reason_code FROM system.storage.predictive_optimization_evaluations WHERE catalog_name = 'upkept';
--> SKIP|OPTIMIZATION_DISABLED
ALTER SCHEMA upkept.s ENABLE PREDICTIVE OPTIMIZATION;
ALTER TABLE upkept.s.t DISABLE PREDICTIVE OPTIMIZATION;
ALTER TABLE upkept.s.t RENAME TO upkept.s.u;
SELECT data_type FROM (DESCRIBE EXTENDED upkept.s.u) WHERE col_name = 'Predictive Optimization';
--> DISABLE
ALTER TABLE upkept.s.u INHERIT PREDICTIVE OPTIMIZATION;
SELECT get_json_object(json_metadata, '$.predictive_optimization') FROM (DESCRIBE EXTENDED upkept.s.u AS JSON);
--> ENABLE (inherited from SCHEMA upkept.s)
DROP CATALOG upkept CASCADE;
ALTER CATALOG system DISABLE PREDICTIVE OPTIMIZATION;
--! read-only
CREATE VIEW v AS SELECT 1 AS n;
ALTER TABLE v DISABLE PREDICTIVE OPTIMIZATION;
--! EXPECT_TABLE_NOT_VIEW
RUN PREDICTIVE OPTIMIZATION FOR TABLE missing;
--! TABLE_OR_VIEW_NOT_FOUND
RUN PREDICTIVE OPTIMIZATION FOR v;
--! CATALOG, SCHEMA or TABLE

--# a tiny table is skipped, a dry run changes nothing, and one-row inserts end as one file
CREATE TABLE t (n INT);
INSERT INTO t VALUES (1);
INSERT INTO t VALUES (2);
RUN PREDICTIVE OPTIMIZATION FOR TABLE t;
SELECT data_type LIKE 'SKIP%', comment LIKE 'TABLE_TOO_SMALL: Only 2 files%' FROM (DESCRIBE EXTENDED t) WHERE col_name = 'COMPACTION';
--> true|true
INSERT INTO t VALUES (3);
INSERT INTO t VALUES (4);
INSERT INTO t VALUES (5);
RUN PREDICTIVE OPTIMIZATION FOR TABLE t DRY RUN;
SELECT numFiles FROM (DESCRIBE DETAIL t);
--> 5
RUN PREDICTIVE OPTIMIZATION FOR TABLE t;
SELECT get_json_object(json_metadata, '$.predictive_optimization_evaluations.COMPACTION.figures.files_to_merge') FROM (DESCRIBE TABLE EXTENDED t AS JSON);
--> 5
INSERT INTO t VALUES (6);
RUN PREDICTIVE OPTIMIZATION FOR TABLE t;
SELECT numFiles, (SELECT sum(n) FROM t) FROM (DESCRIBE DETAIL t);
--> 1|21
SELECT table_name, operation_status, operation_metrics['number_of_compacted_files'], requested_by
FROM system.storage.predictive_optimization_operations_history WHERE schema_name = current_schema() AND operation_type = 'COMPACTION' ORDER BY start_time;
--> t|SUCCESSFUL|5|admin
--> t|SUCCESSFUL|2|admin

--# a table or view as JSON
CREATE TABLE t (n DECIMAL(5, 2) NOT NULL COMMENT 'a "n"', s ARRAY<STRUCT<a: INT>>);
SELECT get_json_object(json_metadata, '$.columns') FROM (DESCRIBE EXTENDED t AS JSON);
--> [{"name":"n","type":{"name":"decimal","precision":5,"scale":2},"nullable":false,"comment":"a \"n\""},{"name":"s","type":{"element_nullable":true,"element_type":{"fields":[{"name":"a","type":{"name":"int"},"nullable":true}],"name":"struct"},"name":"array"},"nullable":true}]
CREATE VIEW v AS SELECT n FROM t;
SELECT get_json_object(json_metadata, '$.view_text') FROM (DESCRIBE EXTENDED v AS JSON);
--> SELECT n FROM t
DESCRIBE t AS JSON;
--! needs EXTENDED

--# a job clusters by the first four columns of the primary key, and vacuums
CREATE TABLE t (a INT NOT NULL, b INT NOT NULL, c INT NOT NULL, d INT NOT NULL, e INT NOT NULL, PRIMARY KEY (e, d, c, b, a));
INSERT INTO t VALUES (1, 1, 1, 1, 1);
INSERT INTO t VALUES (2, 2, 2, 2, 2);
CREATE MAINTENANCE JOB by_key ON TABLE t OPTIMIZE CLUSTER BY PRIMARY KEY VACUUM RETAIN 0 HOURS;
--! DELTA_VACUUM_RETENTION_PERIOD_TOO_SHORT
SET spark.databricks.delta.retentionDurationCheck.enabled = false;
CREATE MAINTENANCE JOB by_key ON TABLE t OPTIMIZE CLUSTER BY PRIMARY KEY VACUUM RETAIN 0 HOURS;
RESET;
RUN MAINTENANCE JOB by_key;
--: table_name,operation_type,operation_status
--> t|OPTIMIZE|SUCCESSFUL
--> t|VACUUM|SUCCESSFUL
SELECT numFiles, clusteringColumns FROM (DESCRIBE DETAIL t);
--> 1|[e, d, c, b]
SELECT operation_metrics['number_of_deleted_files'] FROM system.storage.maintenance_job_runs WHERE job_name = 'by_key' AND operation_type = 'VACUUM';
--> 2
DROP TABLE t;
RUN MAINTENANCE JOB by_key;
--! MAINTENANCE_JOB_NOT_FOUND

--# a job on a schema gives its keys only to the tables that have none and that they fit
CREATE SCHEMA job_wide;
CREATE TABLE job_wide.chosen CLUSTER BY (b) AS SELECT 1 AS a, 2 AS b;
CREATE TABLE job_wide.other AS SELECT 1 AS x;
CREATE TABLE job_wide.parted PARTITIONED BY (b) AS SELECT 1 AS a, 2 AS b;
CREATE TABLE job_wide.plain AS SELECT 1 AS a, 2 AS b;
CREATE MAINTENANCE JOB wide ON SCHEMA job_wide SCHEDULE CRON '0 0 3 1 1 ? 2099' AT TIME ZONE 'Europe/Oslo' OPTIMIZE FULL CLUSTER BY (a, b);
RUN MAINTENANCE JOB wide;
SELECT table_name, operation_status, operation_metrics['clustering_columns'] FROM system.storage.maintenance_job_runs WHERE job_name = 'wide' ORDER BY 1;
--> chosen|SUCCESSFUL|b
--> other|SUCCESSFUL|
--> parted|SUCCESSFUL|a
--> plain|SUCCESSFUL|a,b
SELECT securable_name, cluster_by, vacuum, CAST(next_run_time AS STRING) FROM (SHOW MAINTENANCE JOBS) WHERE name = 'wide';
--> main.job_wide|[a, b]|false|2099-01-01 02:00:00
CREATE MAINTENANCE JOB wide ON TABLE job_wide.plain VACUUM;
--! MAINTENANCE_JOB_ALREADY_EXISTS
CREATE MAINTENANCE JOB IF NOT EXISTS wide ON TABLE job_wide.plain VACUUM;
CREATE OR REPLACE MAINTENANCE JOB wide ON TABLE job_wide.other SCHEDULE EVERY 48 HOURS VACUUM;
SELECT securable_name, schedule FROM (SHOW MAINTENANCE JOBS) WHERE name = 'wide';
--> main.job_wide.other|EVERY 2 DAYS
DROP MAINTENANCE JOB wide;
DROP MAINTENANCE JOB IF EXISTS wide;

--# a job that cannot work is refused
CREATE TABLE t (n INT);
CREATE MAINTENANCE JOB wrong ON TABLE t;
--! OPTIMIZE or VACUUM
CREATE MAINTENANCE JOB wrong ON TABLE t OPTIMIZE CLUSTER BY (m);
--! `m`
CREATE MAINTENANCE JOB wrong ON TABLE t OPTIMIZE CLUSTER BY PRIMARY KEY;
--! has no primary key
CREATE MAINTENANCE JOB wrong ON TABLE t SCHEDULE CRON '61 * * * *' OPTIMIZE;
--! is not a cron expression
CREATE MAINTENANCE JOB wrong ON TABLE t SCHEDULE EVERY 0 DAYS OPTIMIZE;
--! period must be
CREATE MAINTENANCE JOB wrong ON TABLE t VACUUM RETAIN -1 HOURS;
--! DELTA_VACUUM_RETENTION_PERIOD_NEGATIVE
SELECT name FROM (SHOW MAINTENANCE JOBS) WHERE name = 'wrong';
--0

--# quiet windows
CREATE TABLE t (n INT);
CREATE QUIET WINDOW office ON TABLE t FROM '08:00' TO '18:30' DAYS (TUE, Monday) AT TIME ZONE 'Asia/Tokyo';
SELECT securable_type, from_time, to_time, days, time_zone FROM (SHOW QUIET WINDOWS) WHERE name = 'office';
--> TABLE|08:00|18:30|[MONDAY, TUESDAY]|Asia/Tokyo
CREATE QUIET WINDOW office FROM '08:00' TO '09:00';
--! QUIET_WINDOW_ALREADY_EXISTS
CREATE QUIET WINDOW late FROM '25:00' TO '09:00';
--! is not a time of day
CREATE QUIET WINDOW late FROM '08:00' TO '09:00' DAYS (SOMEDAY);
--! is not a day of the week
CREATE QUIET WINDOW late FROM '08:00' TO '09:00' AT TIME ZONE 'Nowhere';
--! There is no time zone
DROP QUIET WINDOW office;
DROP QUIET WINDOW office;
--! QUIET_WINDOW_NOT_FOUND
