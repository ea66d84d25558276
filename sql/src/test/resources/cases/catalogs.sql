-- Catalogs, schemas and names. The format is explained in CaseScript.

--# a new install
SHOW CATALOGS LIKE 'main|SYS*';
--: catalog
--> main
--> system
SHOW SCHEMAS IN system;
--: databaseName
--> access
--> information_schema
--> query
--> storage
SHOW TABLES IN system.query;
--: database,tableName,isTemporary
--> query|history|false
SELECT data_type FROM (DESCRIBE system.query.history) WHERE col_name = 'read_files';
--> bigint

--# the system catalog is read-only
CREATE SCHEMA system.mine;
--! INSUFFICIENT_PERMISSIONS
CREATE TABLE system.query.mine (n INT);
--! INSUFFICIENT_PERMISSIONS
DROP VIEW system.query.history;
--! INSUFFICIENT_PERMISSIONS
DROP CATALOG IF EXISTS SYSTEM CASCADE;
--! INSUFFICIENT_PERMISSIONS
COMMENT ON SCHEMA system.query IS 'mine';
--! INSUFFICIENT_PERMISSIONS
CREATE CATALOG system;
--! CATALOG_ALREADY_EXISTS

--# a catalog's life
CREATE CATALOG Life COMMENT 'first';
CREATE CATALOG life;
--! CATALOG_ALREADY_EXISTS
CREATE CATALOG IF NOT EXISTS life COMMENT 'second';
DESCRIBE CATALOG life;
--: info_name,info_value
--> Catalog Name|life
--> Comment|first
--> Owner|admin
--> Catalog Type|Regular
CREATE TABLE life.default.t AS SELECT 7 AS n;
DROP CATALOG life;
--! CATALOG_NOT_EMPTY
ALTER CATALOG life SET PROPERTIES ('a' = 'b', c = 1);
ALTER CATALOG life UNSET PROPERTIES ('a');
ALTER CATALOG life RENAME TO main;
--! CATALOG_ALREADY_EXISTS
ALTER CATALOG life RENAME TO life2;
SELECT info_value FROM (DESCRIBE CATALOG EXTENDED life2) WHERE info_name = 'Properties';
--> ((c,1))
SELECT n FROM life2.default.t;
--> 7
DROP CATALOG life2 CASCADE;
DROP CATALOG life2;
--! CATALOG_NOT_FOUND
DROP CATALOG IF EXISTS life2;
CREATE CATALOG life2;
SHOW TABLES IN life2.default;
--0
DROP CATALOG life2;

--# a schema's life
CREATE DATABASE Shop COMMENT 'sales' WITH DBPROPERTIES (team = 'a');
CREATE SCHEMA main.shop;
--! SCHEMA_ALREADY_EXISTS
CREATE SCHEMA IF NOT EXISTS shop;
CREATE SCHEMA IF NOT EXISTS mian.shop;
--! CATALOG_NOT_FOUND
--! Did you mean `main`?
COMMENT ON SCHEMA shop IS 'orders';
ALTER SCHEMA shop SET DBPROPERTIES ('tier' = true);
DESCRIBE SCHEMA EXTENDED shop;
--: database_description_item,database_description_value
--> Catalog Name|main
--> Namespace Name|shop
--> Comment|orders
--> Location|
--> Owner|admin
--> Properties|((team,a), (tier,true))
SHOW DATABASES LIKE 's*o*p';
--> shop
CREATE FUNCTION shop.one() RETURN 1;
DROP SCHEMA shop RESTRICT;
--! SCHEMA_NOT_EMPTY
DROP SCHEMA shop CASCADE;
DROP SCHEMA IF EXISTS shop;
SHOW TABLES IN shop;
--! SCHEMA_NOT_FOUND
CREATE TABLE shop.t (n INT);
--! SCHEMA_NOT_FOUND
SELECT * FROM shop.t;
--! TABLE_OR_VIEW_NOT_FOUND
--! The schema `main`.`shop` cannot be found

--# names
CREATE TABLE `a b` (n INT);
--! INVALID_SCHEMA_OR_RELATION_NAME
CREATE TABLE `../up` (n INT);
--! INVALID_SCHEMA_OR_RELATION_NAME
CREATE SCHEMA `a.b`;
--! INVALID_SCHEMA_OR_RELATION_NAME
CREATE SCHEMA Information_Schema;
--! reserved
CREATE TABLE a.b.c.d (n INT);
--! too many parts
CREATE TABLE `Naïve-'Name'``` AS SELECT 1 AS n;
CREATE TABLE detail (values INT);
CREATE TABLE extended (m INT);
SHOW TABLES;
--: tableName
--> detail
--> extended
--> naïve-'name'`
DESCRIBE detail;
--> values|int|NULL
DESC TABLE extended;
--> m|int|NULL
DROP TABLE detial;
--! Did you mean `detail`?
