-- The twin is tasks.gos.

-- task: extract
SELECT m.status::INT, count(DISTINCT m.ip), sum(m.size::INT), max(strptime(m.t, '%d/%b/%Y:%H:%M:%S +0000')) FROM (
  SELECT regexp_extract(line, '^(\S+) \S+ \S+ \[(.*?)\] "\S+ \S+ \S+" (\d+) (\d+)', ['ip', 't', 'status', 'size']) AS m
  FROM read_csv('access.log', columns = {line: 'TEXT'}, delim = '\t', quote = '', header = false, auto_detect = false))
GROUP BY 1 ORDER BY 1
