-- The twin is tasks.gos.

-- task: returns_by_brand
SELECT brand, count(*), sum(price) AS total FROM 'sales.parquet' JOIN 'products.parquet' USING (product_id)
WHERE status = 'returned' AND size > 40 GROUP BY 1 ORDER BY total DESC LIMIT 5

-- task: one_week
SELECT channel, count(DISTINCT customer_id), avg(discount) FROM 'sales.parquet'
WHERE ts >= TIMESTAMP '2023-11-20' AND ts < TIMESTAMP '2023-11-27' GROUP BY 1 ORDER BY 1

-- task: weekday_csv
SELECT dayname(ts), count(*), median(price) FROM 'recent.csv' GROUP BY 1 ORDER BY 1

-- task: big_baskets
SELECT priority, count(*) FROM (SELECT order_id FROM 'sales.parquet' GROUP BY 1 HAVING sum(quantity) > 185)
JOIN 'orders.parquet' USING (order_id) GROUP BY 1 ORDER BY 1

-- task: coupons_in_lake
SELECT month, count(*), max(price) FROM 'lake/*/*/*.parquet' WHERE year = 2023 AND coupon IS NOT NULL GROUP BY 1 ORDER BY 1

-- task: buyers_by_os
SELECT device.os, count(DISTINCT buyer.id), avg(cart.total) FROM 'events.jsonl' WHERE kind = 'buy' GROUP BY 1 ORDER BY 1

-- task: moving_average
SELECT ship_date, total, avg(total) OVER (ORDER BY ship_date ROWS 6 PRECEDING) AS mean
FROM (SELECT ship_date, sum(price) AS total FROM 'sales.parquet' GROUP BY 1) ORDER BY mean DESC LIMIT 3

-- task: first_orders
SELECT segment, priority, count(*)
FROM (FROM 'orders.parquet' QUALIFY row_number() OVER (PARTITION BY customer_id ORDER BY order_date, order_id) = 1)
JOIN 'customers.parquet' USING (customer_id) GROUP BY 1, 2 ORDER BY 1, 2

-- task: extract_country
COPY (FROM 'sales.parquet' WHERE country = 'Norway') TO 'out/norway.csv'
-- check
SELECT count(*), sum(hash(id, epoch(ts), price, email, note)) FROM 'out/norway.csv'

-- task: errors_by_hour
SELECT split_part(line, ':', 2), count(*)
FROM read_csv('access.log', columns = {line: 'TEXT'}, delim = '\t', quote = '', header = false, auto_detect = false)
WHERE contains(line, '" 500 ') GROUP BY 1 ORDER BY 1
