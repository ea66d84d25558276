-- SELECT: names, grouping, windows, joins, subqueries and generators.

--# aliases, positions and columns
SELECT a + 1 AS b, b * 2 AS c FROM VALUES (1), (2) t(a) ORDER BY c DESC;
--> 3|6
--> 2|4
SELECT -a AS a FROM VALUES (1), (2) t(a) ORDER BY a;
--> -2
--> -1
SELECT a % 2 AS a, count(*) FROM VALUES (1), (3) t(a) GROUP BY a ORDER BY 2, 1;
--> 1|1
--> 1|1
SELECT a % 2 AS m, sum(a) AS a FROM VALUES (1), (2), (3) t(a) GROUP BY m HAVING a > 2 ORDER BY sum(a);
--> 1|4
SELECT b FROM VALUES (1, 'x'), (2, 'y') t(a, b) ORDER BY a DESC LIMIT 1 OFFSET 1;
--> x
SELECT DISTINCT a % 2 AS m FROM VALUES (1), (2), (3) t(a) ORDER BY m + 1 DESC;
--> 1
--> 0
SELECT a, b FROM VALUES (2, 1), (1, 2), (1, 1) t(a, b) ORDER BY ALL;
--> 1|1
--> 1|2
--> 2|1
SELECT count(*), max(a + 1), CAST(max(a) AS STRING) m FROM VALUES (1) t(a);
--: count(1),max((a + 1)),m
--> 1|2|1
SELECT count(*) FROM (SELECT rand() AS r, r + 0 AS s FROM range(100)) WHERE r <> s;
--> 0
SELECT date, year, value, `order`, left FROM VALUES (1, 2, 3, 4, 5) t(date, year, value, order, left);
--> 1|2|3|4|5
SELECT 'it\'s', "two" ' parts', r'\n', 1L, 1.50, 1e2, X'0A', 7 div 2, 1 << 3, -2147483648, 'a' || 'b' == 'ab';
--> it's|two parts|\n|1|1.50|100.0|0A|3|8|-2147483648|true

--# stars
SELECT * EXCEPT (b) FROM VALUES (1, 2, 3) t(a, b, c);
--> 1|3
SELECT s.*, t.s.y FROM (SELECT named_struct('x', 1, 'y', 2) s) t;
--: x,y
--> 1|2
SELECT * EXCEPT (s.x) FROM (SELECT named_struct('x', 1, 'y', 2) s);
--> [2]
SELECT struct(*).b, count(t.*) FROM VALUES (1, 2) t(a, b) GROUP BY ALL;
--> 2|1

--# grouping sets
SELECT a, b, sum(c), grouping(b), grouping_id() FROM VALUES (1, 1, 10), (1, NULL, 20) t(a, b, c) GROUP BY ROLLUP (a, b) ORDER BY 5, 2;
--> 1|NULL|20|0|0
--> 1|1|10|0|0
--> 1|NULL|30|1|1
--> NULL|NULL|30|1|3
SELECT a, b, count(*) FROM VALUES (1, 2) t(a, b) GROUP BY a, b WITH CUBE HAVING grouping(a) = 1 ORDER BY b;
--> NULL|NULL|1
--> NULL|2|1
SELECT a + 1, count(*) FROM VALUES (1) t(a) GROUP BY GROUPING SETS ((a + 1), (a + 1), ()) ORDER BY 1;
--> NULL|1
--> 2|1
--> 2|1
SELECT id, count(*) FROM range(0) GROUP BY ROLLUP (id);
--0
SELECT count(*), sum(id) FROM range(0);
--> 0|NULL
SELECT 'k' AS k, count(*) FROM range(0) GROUP BY k;
--0
SELECT 1 FROM range(5) HAVING count(*) > 3;
--> 1
SELECT 1 FROM range(5) GROUP BY ();
--> 1
SELECT count(DISTINCT id % 2), sum(id) FILTER (WHERE id > 2), count(1) FILTER (WHERE false) FROM range(5);
--> 2|7|0

--# windows
SELECT id, sum(id) OVER (ORDER BY id ROWS BETWEEN 1 PRECEDING AND CURRENT ROW), sum(id) OVER (), rank() OVER w FROM range(3) WINDOW w AS (ORDER BY id DESC) ORDER BY id;
--> 0|0|3|3
--> 1|1|3|2
--> 2|3|3|1
SELECT id % 2 AS k, sum(sum(id)) OVER (ORDER BY id % 2) FROM range(4) GROUP BY id % 2 ORDER BY k;
--> 0|2
--> 1|6
SELECT id FROM range(6) QUALIFY row_number() OVER (PARTITION BY id % 2 ORDER BY id DESC) = 1 ORDER BY id;
--> 4
--> 5
SELECT count(*) OVER (ORDER BY d RANGE BETWEEN 1 PRECEDING AND CURRENT ROW), count(*) OVER (ORDER BY d RANGE BETWEEN CURRENT ROW AND INTERVAL 3 DAYS FOLLOWING)
FROM VALUES (DATE '2030-01-01'), (DATE '2030-01-02'), (DATE '2030-01-05') t(d) ORDER BY d;
--> 1|2
--> 2|2
--> 1|1
SELECT a, row_number() OVER (ORDER BY a), row_number() OVER (ORDER BY a DESC), row_number() OVER (ORDER BY a NULLS LAST) FROM VALUES (1), (NULL) t(a) ORDER BY a;
--> NULL|1|2|2
--> 1|2|1|1
SELECT max(n) FROM (SELECT row_number() OVER (ORDER BY 1) n, last(id) OVER (RANGE BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING) FROM range(3));
--> 3

SELECT rank() OVER (PARTITION BY grouping(id) + 1, CAST(id / id AS TINYINT) ORDER BY 6 / sum(id)) FROM range(1, 3) GROUP BY ROLLUP (id) ORDER BY id;
--> 1
--> 2
--> 1

--# a condition guards those after it
CREATE TABLE t (s STRING, n INT);
INSERT INTO t VALUES ('x', 0), ('7', 2);
SELECT count(*) FROM t WHERE n <> 0 AND 10 / n > 1 AND CAST(s AS INT) = 7;
--> 1
SELECT i FROM (SELECT CAST(s AS INT) AS i FROM t WHERE s RLIKE '^[0-9]+$') WHERE i > 5;
--> 7
SELECT count(*) FROM t WHERE s = 'x' OR CAST(s AS INT) = 7;
--> 2

--# joins
SELECT * FROM VALUES (1, 'a'), (2, 'b') l(k, x) FULL JOIN VALUES (2L, 'c'), (3L, 'd') r(k, y) USING (k) ORDER BY k;
--> 1|a|NULL
--> 2|b|c
--> 3|NULL|d
SELECT l.k, r.* FROM VALUES (1), (2) l(k) NATURAL JOIN VALUES (2, 'c') r(k, y) GROUP BY k, r.k, y;
--> 2|2|c
SELECT * FROM range(3) a LEFT SEMI JOIN range(1, 9) b ON a.id = b.id ORDER BY id;
--> 1
--> 2
SELECT * FROM range(3) a ANTI JOIN range(1, 9) b USING (id);
--> 0
SELECT a.id, b.n FROM range(2) a LEFT JOIN LATERAL (SELECT id * 10 AS n FROM range(3) WHERE id < a.id + 1) b ON n > 0 ORDER BY 1;
--> 0|NULL
--> 1|10
SELECT count(*) FROM range(2) a, (range(3) b CROSS JOIN range(4) c);
--> 24

--# subqueries
SELECT g FROM VALUES (1, 5), (2, 6), (2, 1) t(g, n) GROUP BY g HAVING sum(n) > (SELECT max(id) + 4 FROM range(9) WHERE id <= g);
--> 2
SELECT id FROM range(4) a WHERE EXISTS (SELECT 1 FROM range(4) b WHERE b.id > a.id AND EXISTS (SELECT 1 FROM range(4) c WHERE c.id = a.id + b.id AND c.id > 2)) ORDER BY id;
--> 0
--> 1
SELECT (1, 'a') IN (SELECT 1L, 'a'), '2' IN (SELECT id FROM range(3)), ((SELECT 1) + 2), NULL IN (SELECT id FROM range(0));
--> true|true|3|false
SELECT a.id, b.id FROM range(2) a LEFT JOIN range(3) b ON b.id = (SELECT max(id) FROM range(3) c WHERE c.id <= a.id) ORDER BY 1;
--> 0|0
--> 1|1

--# set operations and common tables
SELECT 1 UNION ALL SELECT 2.5 UNION SELECT NULL ORDER BY 1;
--> NULL
--> 1.0
--> 2.5
(SELECT * FROM VALUES 1, 1, 2 EXCEPT ALL SELECT 1) INTERSECT ALL SELECT id FROM range(5) ORDER BY 1;
--> 1
--> 2
WITH a AS (SELECT rand() r FROM range(3)), b(s) AS (SELECT r FROM a) SELECT count(*) FROM a JOIN b ON r = s;
--> 3
WITH a AS (SELECT id, rand() r FROM range(3)) SELECT id FROM a ORDER BY id DESC LIMIT 2;
--> 2
--> 1
WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r) SELECT max(n) FROM r;
--! RECURSION_LEVEL_LIMIT_EXCEEDED
VALUES (1, (SELECT 2)), (3, 4) ORDER BY col1;
--> 1|2
--> 3|4

--# generators
SELECT id, explode(array(id, 9)) AS e, 'z' FROM range(2) ORDER BY id, e;
--> 0|0|z
--> 0|9|z
--> 1|1|z
--> 1|9|z
SELECT k, pos, v FROM VALUES (1, array('a')), (2, array()) t(k, xs) LATERAL VIEW OUTER posexplode(xs) e AS pos, v ORDER BY k;
--> 1|0|a
--> 2|NULL|NULL
SELECT DISTINCT explode(array(1, 1));
--> 1
SELECT key, value FROM explode(map('a', 1));
--> a|1
SELECT x FROM VALUES (array(1, 2)) t(xs), LATERAL explode(xs) e(x) WHERE x > 1;
--> 2
SELECT explode(array(min(id), max(id))) FROM range(3) ORDER BY col;
--> 0
--> 2
SELECT transform(xs, x -> transform(xs, y -> x * y + k)) FROM VALUES (array(1, 2), 10) t(xs, k);
--> [[11, 12], [12, 14]]

--# pivot and unpivot
SELECT * FROM VALUES (1, 'a', 5), (1, 'b', 6), (2, 'a', 7) t(g, k, n) PIVOT (sum(n) AS s, count(*) AS c FOR k IN ('a' AS first, 'b')) ORDER BY g;
--: g,first_s,b_s,b_c
--> 1|5|6|1
--> 2|7|NULL|NULL
SELECT * FROM VALUES (1, 5, NULL), (2, 6, 7L) t(g, a, b) UNPIVOT (n FOR k IN (a, b AS bee)) ORDER BY g, k;
--> 1|a|5
--> 2|a|6
--> 2|bee|7

--# samples, named names and reports
SELECT (SELECT count(*) FROM range(50) TABLESAMPLE (7 ROWS)), (SELECT count(*) FROM range(50) TABLESAMPLE (100 PERCENT) s), (SELECT count(*) FROM range(50) TABLESAMPLE (0 PERCENT));
--> 7|50|0
CREATE TABLE IDENTIFIER('t') AS SELECT inline(array(struct(1 a, 'x' AS b)));
WITH d AS (DESCRIBE TABLE t) SELECT col_name, IDENTIFIER('t.a') FROM d, t ORDER BY 1;
--> a|1
--> b|1

--# errors name their cause
SELECT rank() OVER () FROM range(1);
--! needs a window with ORDER BY
SELECT transform(array(1), x -> (SELECT 1));
--! cannot hold a subquery
SELECT 1 +
  FROM range(1);
--! [PARSE_SYNTAX_ERROR] Syntax error at line 2, column 3
SELECT 'open;
--! The string at line 1, column 8 is never closed
SELECT idd FROM range(1);
--! [UNRESOLVED_COLUMN] There is no column `idd` at line 1, column 8. Did you mean `id`?
SELECT id FROM range(1) a, range(1) b;
--! AMBIGUOUS_REFERENCE
SELECT id, count(*) FROM range(1);
--! [MISSING_AGGREGATION] The column `id`
SELECT (SELECT a.id), count(*) FROM range(1) a;
--! MISSING_AGGREGATION
SELECT 1 FROM range(1) WHERE count(*) > 0;
--! INVALID_WHERE_CONDITION
SELECT 1 FROM range(1) WHERE id;
--! must be BOOLEAN
SELECT sum(max(id)) FROM range(1);
--! NESTED_AGGREGATE_FUNCTION
SELECT coalesec(1);
--! Did you mean `coalesce`?
SELECT 1 UNION SELECT 1, 2;
--! NUM_COLUMNS_MISMATCH
SELECT 1 LIMIT -1;
--! INVALID_LIMIT_LIKE_EXPRESSION
SELECT 1; SELECT 2;
--! expected the end of the statement
SELECT 128Y;
--! INVALID_NUMERIC_LITERAL_RANGE

--# settings
SET TIME ZONE 'Asia/Tokyo';
SELECT CAST(TIMESTAMP '2030-01-01 00:00:00Z' AS STRING);
--> 2030-01-01 09:00:00
SET timezone;
--> timezone|Asia/Tokyo
RESET;
SELECT CAST(TIMESTAMP '2030-01-01 00:00:00Z' AS STRING);
--> 2030-01-01 00:00:00
SET TIME ZONE 'Europe/Olso';
--! Did you mean `Europe/Oslo`?
SET spark.sql.ansi.enabled = false;
--! UNSUPPORTED_FEATURE
SET tarn.optimizer.fileSkiping = false;
--! tarn.optimizer.fileSkipping
USE nowhere;
--! SCHEMA_NOT_FOUND

--# CHAR columns compare padded
CREATE TABLE t (a CHAR(3), b CHAR(5), s STRING);
INSERT INTO t VALUES ('x', 'x', 'x'), ('yy', 'z', 'yy ');
SELECT a = 'x', a IN ('x    ', NULL), a <=> b, a = s, length(a) FROM (SELECT * FROM t) ORDER BY a;
--> true|true|true|false|3
--> false|NULL|false|true|3
SELECT count(*) FROM t WHERE a = 'yy' AND b >= 'z';
--> 1

--# a volatile value is computed once
SELECT count(*) FROM range(2000) WHERE CASE CAST(rand() * 2 AS INT) WHEN 0 THEN false WHEN 1 THEN false ELSE true END;
--> 0
SELECT count(*) FROM range(2000) WHERE rand() BETWEEN 0.6 AND 0.4;
--> 0
