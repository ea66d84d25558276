--# tags go on and come off, and keep any text
CREATE TABLE t (id INT, s STRUCT<a: INT>);
CREATE VIEW v AS SELECT id FROM t;
ALTER TABLE t SET TAGS ('Owner' = 'O\'Neil; DROP <b>../x', 'owner' = 'b', 'bare');
SET TAG ON COLUMN t.ID unit = `m/s`;
ALTER TABLE t ALTER COLUMN id SET TAGS ('unit' = 'km/h', 'x' = '1');
SET TAG ON VIEW v kind = 7;
SET TAG ON COLUMN v.id kind;
SELECT table_name, tag_name, tag_value FROM information_schema.table_tags WHERE schema_name = current_schema() ORDER BY 1, 2;
--> t|Owner|O'Neil; DROP <b>../x
--> t|bare|
--> t|owner|b
--> v|kind|7
ALTER TABLE t ALTER COLUMN id UNSET TAGS ('x', 'never set');
SELECT table_name, column_name, tag_name, tag_value FROM information_schema.column_tags WHERE schema_name = current_schema() ORDER BY 1;
--> t|id|unit|km/h
--> v|id|kind|
CREATE VOLUME files;
SET TAG ON VOLUME files kind = raw;
SELECT volume_name, tag_name, tag_value FROM information_schema.volume_tags WHERE schema_name = current_schema();
--> files|kind|raw
SET TAG ON TABLE t owner = c;
--! TAG_ALREADY_EXISTS
UNSET TAG ON TABLE t owner;
UNSET TAG ON TABLE t owner;
--! TAG_NOT_FOUND
SET TAG ON COLUMN t.idd a;
--! Did you mean `id`?
ALTER TABLE t ALTER COLUMN s.a SET TAGS ('a' = 'b');
--! whole columns
ALTER TABLE t SET TAGS ('' = 'b');
--! INVALID_TAG
ALTER TABLE t SET TAGS ('a' = 'line\nbreak');
--! control character
ALTER TABLE t SET TAGS ('a' = '1', 'a' = '2');
--! given twice

--# a governed tag allows only its values
CREATE GOVERNED TAG gov_Tier DESCRIPTION 'How good' VALUES ('gold', 'it\'s');
CREATE GOVERNED TAG gov_flag;
CREATE GOVERNED TAG gov_flag;
--! GOVERNED_TAG_ALREADY_EXISTS
CREATE GOVERNED TAG `gov/slash`;
--! may hold none of
SHOW GOVERNED TAGS LIKE 'gov_t*';
--: Tag Key,Description
--> gov_Tier|How good
CREATE TABLE t (id INT);
ALTER TABLE t SET TAGS ('free' = 'x', 'gov_Tier' = 'Gold');
--! INVALID_PARAMETER_VALUE.UC_TAG_POLICY_VALUE_NOT_ALLOWED
UNSET TAG ON TABLE t free;
--! TAG_NOT_FOUND
SET TAG ON TABLE t gov_flag = x;
--! key alone
SET TAG ON TABLE t gov_flag;
ALTER GOVERNED TAG gov_Tier SET VALUES ('Gold');
SET TAG ON TABLE t gov_Tier = Gold;
SELECT info_value FROM (DESCRIBE GOVERNED TAG gov_Tier) WHERE info_name IN ('Description', 'Values') ORDER BY 1;
--> Gold
--> How good
DROP GOVERNED TAG gov_tier;
--! Did you mean `gov_Tier`?
DROP GOVERNED TAG gov_Tier;
SET TAG ON TABLE t gov_Tier = anything;
--! TAG_ALREADY_EXISTS
ALTER TABLE t SET TAGS ('gov_Tier' = 'anything');

--# a table is born with its filter and masks, and keeps them when it is replaced
CREATE FUNCTION below(n INT, bound INT) RETURN n < bound;
CREATE FUNCTION cut(s STRING, n INT DEFAULT 1) RETURN left(s, n);
CREATE TABLE t (id INT, a STRING MASK cut, b STRING MASK cut USING COLUMNS (id)) WITH ROW FILTER below ON (id, 3);
INSERT INTO t VALUES (2, 'abc', 'def'), (3, 'x', 'y');
SELECT * FROM t;
--> 2|a|de
SELECT replace(createtab_stmt, current_schema(), 's') LIKE '%b STRING MASK main.s.cut USING COLUMNS (id))%WITH ROW FILTER main.s.below ON (id, 3)%' FROM (SHOW CREATE TABLE t);
--> true
SELECT replace(data_type, current_schema(), 's') FROM (DESCRIBE EXTENDED t) WHERE col_name = 'Row Filter';
--> main.s.below ON (id, 3)
CREATE OR REPLACE TABLE t AS SELECT * FROM VALUES (-1, 'new'), (9, 'new') v(id, a);
SELECT * FROM t;
--> -1|n
ALTER TABLE t SET ROW FILTER below ON (id, -1);
SELECT * FROM t;
--0
ALTER TABLE t DROP ROW FILTER;
ALTER TABLE t ALTER COLUMN a DROP MASK;
SELECT count(*), max(a) FROM t;
--> 2|new
CREATE TABLE u WITH ROW FILTER below ON (id, 1) AS SELECT * FROM t;
SELECT id FROM u;
--> -1
CREATE TABLE w (id INT) WITH ROW FILTER below ON (nope, 1);
--! UNRESOLVED_COLUMN
SELECT * FROM w;
--! TABLE_OR_VIEW_NOT_FOUND

--# a guard that does not fit is refused, and one that breaks refuses the query
CREATE TABLE t AS SELECT 1 AS id, array(1) AS ids;
CREATE FUNCTION yes(n INT) RETURN true;
CREATE FUNCTION same(n INT) RETURN n;
ALTER TABLE t SET ROW FILTER same ON (id);
--! must return BOOLEAN
ALTER TABLE t SET ROW FILTER yes ON ();
--! takes 1 arguments
ALTER TABLE t SET ROW FILTER yes ON (id + 1);
--! a column or a literal
ALTER TABLE t ALTER COLUMN ids SET MASK same;
--! DATATYPE_MISMATCH
ALTER TABLE t SET ROW FILTER yes ON (id);
DROP FUNCTION yes;
CREATE FUNCTION yes(n INT) RETURN true;
SELECT * FROM t;
--! UC_DEPENDENCY_DOES_NOT_EXIST
CREATE FUNCTION circular(n INT) RETURN n IN (SELECT x FROM VALUES (1) v(x));
ALTER TABLE t SET ROW FILTER circular ON (id);
CREATE OR REPLACE FUNCTION circular(n INT) RETURN n IN (SELECT id FROM t);
--! RECURSIVE_VIEW
ALTER TABLE t DROP ROW FILTER;
ALTER TABLE t ADD COLUMN later INT;
ALTER TABLE t ALTER COLUMN later SET MASK same;
RESTORE TABLE t TO VERSION AS OF 0;
SELECT id FROM t;
--! ROW_COLUMN_ACCESS_UNRESOLVED_COLUMN
ALTER TABLE t ALTER COLUMN later DROP MASK;
SELECT id FROM t;
--> 1

--# policies reach present and future tables by tag
CREATE CATALOG gov_catalog;
CREATE SCHEMA gov_catalog.s;
CREATE GOVERNED TAG gov_pii VALUES ('name', 'age');
CREATE GOVERNED TAG gov_closed;
CREATE FUNCTION hide(s STRING, shown STRING) RETURN shown;
CREATE FUNCTION adult(age INT) RETURN age >= 18;
CREATE FUNCTION child(age INT) RETURN age < 18;
CREATE POLICY names ON CATALOG gov_catalog COMMENT 'No names' COLUMN MASK hide TO `account users` FOR TABLES
  MATCH COLUMNS hasTagValue('gov_pii', 'name') AS n ON COLUMN n USING COLUMNS ('?');
CREATE POLICY adults ON SCHEMA gov_catalog.s ROW FILTER adult TO admin FOR TABLES
  WHEN has_tag('gov_closed') AND NOT has_tag('gov_pii') MATCH COLUMNS has_tag_value('gov_pii', 'age') a USING COLUMNS (a);
CREATE TABLE gov_catalog.s.t AS SELECT * FROM VALUES ('a', 'b', 10, 1), ('c', 'd', 20, 2) v(given, family, age, other);
SET TAG ON COLUMN gov_catalog.s.t.given gov_pii = name;
SET TAG ON COLUMN gov_catalog.s.t.family gov_pii = name;
SET TAG ON COLUMN gov_catalog.s.t.age gov_pii = age;
SHOW EFFECTIVE POLICIES ON TABLE gov_catalog.s.t;
--> names|COLUMN_MASK|gov_catalog|NULL|NULL|No names|true
--> adults|ROW_FILTER|gov_catalog|s|NULL|NULL|false
SHOW POLICIES ON TABLE gov_catalog.s.t;
--0
ALTER CATALOG gov_catalog SET TAGS ('gov_closed');
SELECT * FROM gov_catalog.s.t;
--> ?|?|20|2
SELECT * FROM (DESCRIBE POLICY adults ON SCHEMA gov_catalog.s) WHERE info_name IN ('Match Columns', 'When Condition') ORDER BY 1;
--> Match Columns|has_tag_value('gov_pii', 'age') AS a
--> When Condition|has_tag('gov_closed') AND NOT has_tag('gov_pii')
ALTER TABLE gov_catalog.s.t SET ROW FILTER adult ON (age);
SELECT age FROM gov_catalog.s.t;
--> 20
ALTER TABLE gov_catalog.s.t SET ROW FILTER child ON (age);
SELECT age FROM gov_catalog.s.t;
--! UC_ABAC_MULTIPLE_ROW_FILTERS
ALTER TABLE gov_catalog.s.t DROP ROW FILTER;
ALTER TABLE gov_catalog.s.t ALTER COLUMN given SET MASK hide USING COLUMNS ('!');
SELECT age FROM gov_catalog.s.t;
--! UC_ABAC_MULTIPLE_COLUMN_MASKS
ALTER TABLE gov_catalog.s.t ALTER COLUMN given DROP MASK;
SET TAG ON COLUMN gov_catalog.s.t.other gov_pii = age;
SELECT age FROM gov_catalog.s.t;
--! UC_ABAC_AMBIGUOUS_COLUMN_MATCH
UNSET TAG ON COLUMN gov_catalog.s.t.other gov_pii;
DROP GOVERNED TAG gov_closed;
UNSET TAG ON CATALOG gov_catalog gov_closed;
SELECT age FROM gov_catalog.s.t;
--! UC_ABAC_UNKNOWN_TAG_POLICY
CREATE POLICY adults ON SCHEMA gov_catalog.s ROW FILTER child TO admin FOR TABLES MATCH COLUMNS has_tag_value('gov_pii', 'age') a USING COLUMNS (a);
--! POLICY_ALREADY_EXISTS
CREATE OR REPLACE POLICY adults ON SCHEMA gov_catalog.s ROW FILTER child TO admin FOR TABLES MATCH COLUMNS has_tag_value('gov_pii', 'age') a USING COLUMNS (a);
DROP POLICY names ON CATALOG gov_catalog;
SELECT * FROM gov_catalog.s.t;
--> a|b|10|1
DROP POLICY names ON CATALOG gov_catalog;
--! POLICY_NOT_FOUND
DROP CATALOG gov_catalog CASCADE;

--# a policy that could never do what it says is refused
CREATE TABLE t (id INT);
CREATE VIEW v AS SELECT 1 AS id;
CREATE FUNCTION yes(n INT) RETURN true;
CREATE GOVERNED TAG gov_kind VALUES ('id');
CREATE POLICY p ON TABLE t ROW FILTER yes TO admin FOR TABLES WHEN has_tag('gov_free') USING COLUMNS (1);
--! Only governed tags
CREATE POLICY p ON TABLE t ROW FILTER yes TO admin FOR TABLES WHEN has_tag_value('gov_kind', 'ID') USING COLUMNS (1);
--! UC_TAG_POLICY_VALUE_NOT_ALLOWED
CREATE POLICY p ON TABLE t ROW FILTER yes TO admin FOR TABLES WHEN id > 0 USING COLUMNS (1);
--! is made of has_tag
CREATE POLICY p ON TABLE t ROW FILTER yes TO admin FOR TABLES MATCH COLUMNS has_tag('gov_kind') AS a USING COLUMNS (b);
--! not an alias
CREATE POLICY p ON TABLE t ROW FILTER yes TO gov_nobody FOR TABLES USING COLUMNS (1);
--! PRINCIPAL_DOES_NOT_EXIST
CREATE POLICY p ON TABLE t COLUMN MASK yes TO admin FOR TABLES MATCH COLUMNS has_tag('gov_kind') AS a;
--! PARSE_SYNTAX_ERROR
CREATE POLICY p ON TABLE v ROW FILTER yes TO admin FOR TABLES USING COLUMNS (1);
--! EXPECT_TABLE_NOT_VIEW
SHOW POLICIES ON TABLE t;
--0
