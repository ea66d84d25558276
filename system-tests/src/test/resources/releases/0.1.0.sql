-- What version 0.1.0 ran, in a new data directory, before that was packed into 0.1.0.zip.
CREATE CATALOG shop COMMENT 'Über "shop"';
CREATE SCHEMA shop.sales COMMENT 'sold goods' WITH DBPROPERTIES ('team' = 'o''neil');
USE shop.sales;
CREATE TABLE people (
  id BIGINT GENERATED ALWAYS AS IDENTITY,
  name VARCHAR(20) NOT NULL COMMENT 'in full',
  tier STRING DEFAULT 'basic',
  CONSTRAINT people_key PRIMARY KEY (name))
  COMMENT 'customers' TBLPROPERTIES ('delta.columnMapping.mode' = 'name');
INSERT INTO people (name) VALUES ('Ada'), ('Grace');
ALTER TABLE people RENAME COLUMN tier TO plan;
CREATE TABLE orders (
  id INT, buyer VARCHAR(20), price DECIMAL(9, 2), tags MAP<STRING, ARRAY<INT>>,
  CONSTRAINT bought_by FOREIGN KEY (buyer) REFERENCES people (name))
  CLUSTER BY (id)
  TBLPROPERTIES (
    'delta.enableChangeDataFeed' = true,
    'delta.logRetentionDuration' = 'interval 36500 days',
    'delta.deletedFileRetentionDuration' = 'interval 36500 days');
INSERT INTO orders SELECT id, 'Ada', id + 1, map('a', array(1, 2)) FROM range(50);
INSERT INTO orders SELECT id, 'Grace', id + 1, NULL FROM range(50, 100);
OPTIMIZE orders;
DELETE FROM orders WHERE id = 7;
ALTER TABLE orders ADD CONSTRAINT paid CHECK (price > 0);
CREATE INDEX by_buyer ON orders (buyer);
CREATE TABLE visits (day DATE, n INT) PARTITIONED BY (day);
INSERT INTO visits VALUES (DATE '2026-01-01', 1), (DATE '2026-01-02', 2);
CREATE FUNCTION taxed(price DECIMAL(9, 2), rate DECIMAL(3, 2) DEFAULT 0.5) RETURNS DECIMAL(12, 2) RETURN price * (1 + rate);
CREATE FUNCTION bought(who STRING) RETURNS TABLE (id INT) RETURN SELECT id FROM orders WHERE buyer = who;
CREATE VIEW totals (who, total COMMENT 'with tax') AS SELECT buyer, sum(taxed(price)) FROM orders GROUP BY buyer;
CREATE EXTERNAL LOCATION files URL 'file:///tmp/tarn-files' COMMENT 'exports';
