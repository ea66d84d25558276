-- Creating, describing and dropping tables. The format is explained in CaseScript.

--# create and describe
CREATE TABLE t (id BIGINT NOT NULL COMMENT 'key', at STRUCT<day: DATE>, code VARCHAR(3), tags MAP<STRING, ARRAY<INT>>)
  USING DELTA CLUSTER BY (AT.day, id) COMMENT 'trips' TBLPROPERTIES (DELTA.TARGETFILESIZE = '4mb', 'Mine' 'x');
DESCRIBE t;
--: col_name,data_type,comment
--> id|bigint|key
--> at|struct<day:date>|NULL
--> code|varchar(3)|NULL
--> tags|map<string,array<int>>|NULL
--> # Clustering Information||
--> # col_name|data_type|comment
--> at.day|date|NULL
--> id|bigint|key
DESCRIBE DETAIL t;
--: format,description,clusteringColumns,numFiles,sizeInBytes,properties,minReaderVersion,tableFeatures
--> delta|trips|[at.day, id]|0|0|{Mine -> x, delta.targetFileSize -> 4mb}|1|[appendOnly, clustering, domainMetadata, invariants]
SELECT data_type FROM (DESCRIBE TABLE EXTENDED t) WHERE col_name IN ('Type', 'Owner', 'Comment') ORDER BY col_name;
--> trips
--> admin
--> MANAGED
DESCRIBE t at.day;
--> col_name|day
--> data_type|date
--> comment|NULL
SHOW TBLPROPERTIES t ('clusteringColumns');
--: key,value
--> clusteringColumns|[["at","day"],["id"]]
SHOW COLUMNS IN t;
--> id
--> at
--> code
--> tags
DESCRIBE QUERY SELECT id + 1 AS next, at.day FROM t;
--> next|bigint|NULL
--> day|date|NULL
CREATE TABLE T (n INT);
--! TABLE_OR_VIEW_ALREADY_EXISTS
CREATE TABLE IF NOT EXISTS t AS SELECT 1 / 0 AS n;
SELECT count(*) FROM t;
--> 0

--# a bad definition creates nothing
CREATE TABLE t (a INT, b INT, c INT, d INT, e INT) CLUSTER BY (a, b, c, d, e);
--! DELTA_CLUSTER_BY_INVALID_NUM_COLUMNS
CREATE TABLE t (a ARRAY<INT>) CLUSTER BY (a);
--! DELTA_CLUSTERING_COLUMNS_DATATYPE_NOT_SUPPORTED
CREATE TABLE t (a INT, b INT) CLUSTER BY (b) TBLPROPERTIES ('delta.dataSkippingNumIndexedCols' = 1);
--! DELTA_CLUSTERING_COLUMN_MISSING_STATS
CREATE TABLE t (player INT) CLUSTER BY (palyer);
--! Did you mean `player`?
CREATE TABLE t (a INT) CLUSTER BY (a, A);
--! COLUMN_ALREADY_EXISTS
CREATE TABLE t (a INT, b INT) CLUSTER BY (a) PARTITIONED BY (b);
--! DELTA_CLUSTER_BY_WITH_PARTITIONED_BY
CREATE TABLE t (a INT) PARTITIONED BY (a);
--! DELTA_CANNOT_USE_ALL_COLUMNS_FOR_PARTITION
CREATE TABLE t (a INT, s STRUCT<x: INT>) PARTITIONED BY (s);
--! DELTA_INVALID_PARTITION_COLUMN_TYPE
CREATE TABLE t (s STRUCT<x: INT, X: INT>);
--! COLUMN_ALREADY_EXISTS
CREATE TABLE t;
--! DELTA_EMPTY_DATA
CREATE TABLE t AS SELECT NULL AS n;
--! DELTA_UNSUPPORTED_DATA_TYPES
CREATE TABLE t (n INT) AS SELECT 1;
--! PARSE_SYNTAX_ERROR
CREATE TABLE t (n INT) USING PARQUET;
--! UNSUPPORTED_FEATURE
CREATE TABLE t (n INT) COMMENT 'a' COMMENT 'b';
--! DUPLICATE_CLAUSES
CREATE TABLE t (n INT) TBLPROPERTIES ('delta.targetFileSzie' = '1mb');
--! DELTA_UNKNOWN_CONFIGURATION
--! Did you mean `delta.targetFileSize`?
CREATE TABLE t (n INT) TBLPROPERTIES ('delta.targetFileSize' = 'large');
--! INVALID_PARAMETER_VALUE
CREATE TABLE t (n INT) TBLPROPERTIES ('delta.appendOnly' = 'yes');
--! INVALID_PARAMETER_VALUE
CREATE TABLE t (n INT) TBLPROPERTIES ('delta.enableRowTracking' = 'true');
--! rowTracking
CREATE TABLE t (_change_type INT) TBLPROPERTIES ('delta.enableChangeDataFeed' = 'true');
--! DELTA_TABLE_ALREADY_CONTAINS_CDC_COLUMNS
CREATE TABLE t AS SELECT 10 div (id - 3) AS n FROM range(5);
--! DIVIDE_BY_ZERO
CREATE TABLE t TBLPROPERTIES ('delta.constraints.small' = 'id < 3') AS SELECT id FROM range(5);
--! DELTA_VIOLATE_CONSTRAINT_WITH_VALUES
SHOW TABLES;
--0
SHOW TABLES DROPPED;
--0

--# a table turns on no reader feature before it needs one
CREATE TABLE plain AS SELECT 1 AS n;
DESCRIBE DETAIL plain;
--: minReaderVersion,minWriterVersion,properties
--> 1|2|{}
CREATE TABLE odd AS SELECT 1 AS `Unit Price`, count(*) FROM range(3);
SELECT `unit price`, `count(1)` FROM odd;
--> 1|3
SHOW TBLPROPERTIES odd (delta.columnMapping.mode);
--: value
--> name
CREATE TABLE refused (`a b` INT) TBLPROPERTIES ('delta.columnMapping.mode' = 'none');
--! DELTA_INVALID_CHARACTERS_IN_COLUMN_NAMES

--# AS SELECT copies rows, and no rules
CREATE TABLE source (id INT NOT NULL, n INT DEFAULT 5, twice INT GENERATED ALWAYS AS (n * 2));
INSERT INTO source (id) VALUES (1);
CREATE TABLE copied AS SELECT * FROM source;
INSERT INTO copied (twice) VALUES (3);
SELECT * FROM copied ORDER BY twice;
--> NULL|NULL|3
--> 1|5|10
CREATE TABLE bracketed (SELECT 2 AS n);
SELECT n FROM bracketed;
--> 2

--# replace keeps the history, and a failed one the rows
CREATE OR REPLACE TABLE t CLUSTER BY (n) TBLPROPERTIES (a = 'b') AS SELECT id AS n FROM range(3);
CREATE OR REPLACE TABLE t AS SELECT concat('v', sum(n)) AS s FROM t;
CREATE OR REPLACE TABLE t AS SELECT CAST(s AS INT) AS n FROM t;
--! CAST_INVALID_INPUT
SELECT * FROM t;
--> v3
SELECT sum(n) FROM t VERSION AS OF 0;
--> 3
DESCRIBE DETAIL t;
--: clusteringColumns,properties
--> []|{}
REPLACE TABLE t (d DATE);
SELECT count(d) FROM t;
--> 0
REPLACE TABLE absent (d DATE);
--! TABLE_OR_VIEW_NOT_FOUND
CREATE OR REPLACE TABLE t (a INT, b INT) PARTITIONED BY (b);
--! DELTA_CLUSTERING_REPLACE_TABLE_WITH_PARTITIONED_TABLE
CREATE OR REPLACE TABLE IF NOT EXISTS t (d DATE);
--! PARSE_SYNTAX_ERROR

--# LIKE copies the definition, and starts identities afresh
CREATE TABLE a (id BIGINT GENERATED ALWAYS AS IDENTITY (START WITH 10), `my n` INT, CONSTRAINT positive CHECK (`my n` > 0)) CLUSTER BY (`my n`);
INSERT INTO a (`my n`) VALUES (1), (2);
CREATE TABLE b LIKE a TBLPROPERTIES (extra = 1);
INSERT INTO b (`my n`) VALUES (0);
--! DELTA_VIOLATE_CONSTRAINT_WITH_VALUES
INSERT INTO b (`my n`) VALUES (3);
SELECT * FROM b;
--> 10|3
DESCRIBE DETAIL b;
--: clusteringColumns
--> [`my n`]

--# generated, identity and default columns are checked when they are declared
CREATE TABLE t (id INT GENERATED ALWAYS AS IDENTITY, n INT);
--! DELTA_IDENTITY_COLUMNS_UNSUPPORTED_DATA_TYPE
CREATE TABLE t (id BIGINT GENERATED BY DEFAULT AS IDENTITY (INCREMENT BY 0));
--! DELTA_IDENTITY_COLUMNS_ILLEGAL_STEP
CREATE TABLE t (a INT, b INT GENERATED ALWAYS AS (a + 1), c INT GENERATED ALWAYS AS (b + 1));
--! DELTA_INVALID_GENERATED_COLUMN_REFERENCES
CREATE TABLE t (a INT, b DOUBLE GENERATED ALWAYS AS (rand()));
--! DELTA_NON_DETERMINISTIC_EXPRESSION
CREATE TABLE t (a INT, b INT GENERATED ALWAYS AS ((SELECT 1)));
--! DELTA_UNSUPPORTED_EXPRESSION
CREATE TABLE t (a INT, b INT GENERATED ALWAYS AS (nope));
--! UNRESOLVED_COLUMN
CREATE TABLE t (a INT, b INT DEFAULT a);
--! INVALID_DEFAULT_VALUE
CREATE TABLE t (a TINYINT DEFAULT 300);
--! INVALID_DEFAULT_VALUE
CREATE TABLE t (a INT DEFAULT 1 GENERATED ALWAYS AS (2));
--! DUPLICATE_CLAUSES
CREATE TABLE t (a INT DEFAULT -1 NOT NULL COMMENT 'c', s STRING DEFAULT 'x' COMMENT 'd', at TIMESTAMP DEFAULT current_timestamp(), n INT);
INSERT INTO t (n) VALUES (1);
SELECT a, s, at IS NULL FROM t;
--> -1|x|false

--# partitions
CREATE TABLE t (n INT) PARTITIONED BY (day DATE, city STRING);
INSERT INTO t VALUES (1, DATE '2031-01-02', 'a/b'), (2, DATE '2031-01-01', NULL), (3, DATE '2031-01-01', 'x');
INSERT INTO t VALUES (4, DATE '2031-01-01', 'x');
SHOW PARTITIONS t;
--: day,city
--> 2031-01-01|NULL
--> 2031-01-01|x
--> 2031-01-02|a/b
SHOW PARTITIONS t PARTITION (day = '2031-01-02');
--> 2031-01-02|a/b
SHOW PARTITIONS t PARTITION (n = 1);
--! DELTA_SHOW_PARTITION_IN_NON_PARTITIONED_COLUMN
ALTER TABLE t CLUSTER BY (n);
--! DELTA_ALTER_TABLE_CLUSTER_BY_ON_PARTITIONED_TABLE_NOT_ALLOWED
CREATE TABLE u (n INT);
SHOW PARTITIONS u;
--! DELTA_SHOW_PARTITION_IN_NON_PARTITIONED_TABLE

--# rename, drop and undrop
CREATE TABLE t AS SELECT 1 AS n;
CREATE TABLE u AS SELECT 2 AS n;
ALTER TABLE t RENAME TO u;
--! TABLE_OR_VIEW_ALREADY_EXISTS
DROP TABLE u;
ALTER TABLE t RENAME TO u;
DROP TABLE IF EXISTS t;
SHOW TABLES DROPPED;
--: tableName,tableType
--> u|MANAGED
UNDROP TABLE u;
--! TABLE_OR_VIEW_ALREADY_EXISTS
ALTER TABLE u RENAME TO t;
UNDROP TABLE u;
SELECT t.n, u.n FROM t, u;
--> 1|2
UNDROP TABLE never;
--! TABLE_OR_VIEW_NOT_FOUND
