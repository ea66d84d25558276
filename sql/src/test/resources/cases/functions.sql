-- What single expressions cannot show: functions over whole queries, limits and refusals.

--# a guard keeps a failing expression from the rows that it drops
CREATE TABLE t AS SELECT id % 3 AS n, if(id % 3 = 0, 'x', '4') AS s FROM range(30000);
SELECT count(*) FROM t WHERE n <> 0 AND 4 / n > 2;
--> 10000
SELECT count(*) FROM t WHERE s RLIKE '^[0-9]+$' AND CAST(s AS INT) = 4;
--> 20000
SELECT sum(CASE WHEN s <> 'x' THEN CAST(s AS INT) END), max(CASE WHEN s <> 'x' THEN CAST(s AS INT) + 1 END) FROM t;
--> 80000|5
SELECT sum(CAST(s AS INT)) FROM t;
--! [CAST_INVALID_INPUT] The value 'x'

--# an argument is computed once
SELECT count(*) FROM range(2000) WHERE nullif(CAST(rand() * 2 AS INT), 0) = 0 OR CAST(rand() AS STRING) IS NULL;
--> 0
SELECT count(DISTINCT uuid()), min(length(uuid())), max(size(array_distinct(array_repeat(rand(), 3)))) FROM range(100);
--> 100|36|1
SELECT min(rand()) >= 0, max(random()) < 1, abs(avg(randn())) < 0.2, abs(stddev(randn()) - 1) < 0.2 FROM range(10000);
--> true|true|true|true

--# deep nesting stays small
SELECT lower(reverse(upper(lower(reverse(upper(lower(reverse(upper(lower(reverse(upper(lower(reverse(upper(lower(reverse(upper(lower(reverse(upper(lower(reverse(upper(lower(reverse(upper(lower(reverse(upper(s)))))))))))))))))))))))))))))), n / n / n / n / n / n / n / n / n / n / n / n / n / n / n / n / n / n / n / n / n / n / n / n / n / n / n / n / n / n / n / n / n / n / n / n / n / n / n / n / n FROM VALUES ('Aé', 1) t(s, n);
--> aé|1.0
SELECT hash(n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n) = hash(array_repeat(n, 100)) FROM VALUES (1), (NULL) t(n);
--> true
--> true

--# subqueries, aggregates and windows as arguments
SELECT id, (SELECT max(id) FROM range(5)) / (id + 1), upper((SELECT 'é')) FROM range(2) ORDER BY id;
--> 0|4.0|É
--> 1|2.0|É
SELECT id % 2 AS k, round(sum(id) / count(*), 1), round(sum(id) / sum(sum(id)) OVER (), 2) FROM range(5) GROUP BY k ORDER BY k;
--> 0|2.0|0.6
--> 1|2.0|0.4

--# text stays text
SELECT concat(s, '$0\'); --'), named_struct('$1\'', s).`$1'`, to_json(named_struct('$0', s)) FROM VALUES ('$1') t(s);
--> $1$0'); --|$1|{"$0":"$1"}

--# generators
SELECT posexplode(map('a', 1, 'b', 2)) FROM range(1) ORDER BY pos;
--> 0|a|1
--> 1|b|2
SELECT posexplode_outer(array()) FROM range(1);
--> NULL|NULL
SELECT inline_outer(CAST(NULL AS ARRAY<STRUCT<a: INT, b: STRING>>)) FROM range(1);
--> NULL|NULL
SELECT a, b, c FROM VALUES ('{"a": 1, "b": {"x": "y"}}') t(j) LATERAL VIEW json_tuple(j, 'a', 'b', 'c') x AS a, b, c;
--> 1|{"x":"y"}|NULL
SELECT stack(2, 1, 'a', 2) FROM range(1) ORDER BY col0;
--> 1|a
--> 2|NULL

--# the session
SELECT now() = current_timestamp(), curdate() = CAST(now() AS DATE), current_date() = CAST('today' AS DATE), localtimestamp() = now();
--> true|true|true|true
SELECT unix_timestamp() = unix_seconds(now()), current_user() = session_user(), current_schema() = current_database(), current_catalog();
--> true|true|true|main

--# forms that cannot be matched are refused
SELECT rand(42);
--! UNSUPPORTED_FEATURE
SELECT try_cast('10:30' AS TIMESTAMP);
--! needs a date
SELECT from_json('{}', 'a INT', map('mode', 'FAILFAST'));
--! does not support options
SELECT get_json_object('[[1]]', '$[*][*]');
--! UNSUPPORTED_FEATURE
SELECT date_format(DATE '2031-01-01', 'YYYY');
--! INVALID_DATETIME_PATTERN
SELECT substring('a');
--! WRONG_NUM_ARGS

--# limits
SELECT repeat('a', 60) RLIKE '(.*a){20}b';
--! LIMIT_EXCEEDED
SELECT array_repeat(1, 10000001);
--! LIMIT_EXCEEDED
SELECT array_insert(array(1), -10000001, 1);
--! LIMIT_EXCEEDED
SELECT repeat('ab', 50000001);
--! LIMIT_EXCEEDED
SELECT lpad('a', 100000001);
--! LIMIT_EXCEEDED
SELECT sequence(0, 10000000);
--! LIMIT_EXCEEDED
SELECT format_string('%2000000000d', 1);
--! LIMIT_EXCEEDED
SELECT levenshtein(repeat('a', 20000), repeat('b', 20000));
--! LIMIT_EXCEEDED
SELECT try_cast('1e999999999' AS DECIMAL(5,2)), try_cast('1e-999999999' AS DECIMAL(5,2)), round(1.5D, 2000000000);
--> NULL|0.00|1.5
