-- The twin is tasks.gos.

-- task: extract
SELECT m.status::INT, count(DISTINCT m.ip), sum(m.size::INT), max(strptime(m.t, '%d/%b/%Y:%H:%M:%S +0000')) FROM (
  SELECT regexp_extract(line, '^(\S+) \S+ \S+ \[(.*?)\] "\S+ \S+ \S+" (\d+) (\d+)', ['ip', 't', 'status', 'size']) AS m
  FROM read_csv('access.log', columns = {line: 'TEXT'}, delim = '\t', quote = '', header = false, auto_detect = false))
GROUP BY 1 ORDER BY 1

-- task: unpivot
SELECT country, name, count(*), avg(value)
FROM (UNPIVOT (SELECT country, quantity, price, discount, tax, rating FROM 'sales.parquet') ON COLUMNS(* EXCLUDE country)) GROUP BY 1, 2 ORDER BY 1, 2

-- task: union_by_name
SELECT priority, channel, count(*), max(customer_id), sum(price) FROM (FROM 'sales.parquet' UNION ALL BY NAME FROM 'orders.parquet')
GROUP BY 1, 2 ORDER BY 1, 2

-- task: as_of
SELECT s.channel, count(*), avg(r.tax) FROM 'sales.parquet' s
ASOF JOIN (SELECT product_id, ts, tax FROM 'sales.parquet' WHERE status = 'returned') r ON s.product_id = r.product_id AND s.ts >= r.ts GROUP BY 1 ORDER BY 1

-- task: within
SELECT channel, avg(recent), max(recent) FROM (
  SELECT channel, sum(quantity) OVER (PARTITION BY customer_id ORDER BY ts RANGE INTERVAL 30 DAY PRECEDING) AS recent FROM 'sales.parquet')
GROUP BY 1 ORDER BY 1

-- task: mode
SELECT country, mode(product_id), mode(status) FROM 'sales.parquet' GROUP BY 1 ORDER BY 1

-- task: typical_time
SELECT count(mean), count(median) FROM (SELECT avg(ts) AS mean, median(ts) AS median FROM 'sales.parquet' GROUP BY country)
