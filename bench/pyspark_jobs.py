"""Jobs as a course would write them. The arguments are the folder of the data, and the names of the jobs to run."""

import datetime
import json
import random
import re
import sys
import time
from collections import defaultdict, namedtuple
from operator import add
from typing import Iterable, Iterator

from pyspark import RDD, SparkContext

sc = SparkContext("local[2]", "jobs")
Sale = namedtuple("Sale", "id city units price day")


def words() -> RDD:
    return sc.textFile(sys.argv[1] + "/words.txt", 4)


def sales() -> RDD:
    return sc.textFile(sys.argv[1] + "/sales.csv", 4)


def numbers(n: int) -> RDD:
    return sc.range(0, n, 1, 4)


def mix(x: int) -> int:
    return x * 2654435761 % 4294967291


def wordcount() -> int:
    counts = words().flatMap(lambda line: line.split(" ")).map(lambda w: (w, 1)).reduceByKey(add)
    return counts.map(lambda wn: len(wn[0]) * wn[1]).sum()


def arithmetic() -> int:
    return numbers(20000000).map(lambda x: mix(x) % 1000).filter(lambda x: x % 3 == 0).reduce(add)


def averages() -> int:
    rows = sales().map(lambda line: line.split(","))
    totals = rows.map(lambda f: (f[1], (int(f[3]), 1))).reduceByKey(lambda a, b: (a[0] + b[0], a[1] + b[1]))
    return totals.mapValues(lambda t: t[0] // t[1]).values().sum()


def join() -> int:
    facts = numbers(1000000).map(lambda x: (mix(x) % 200000, x % 100))
    names = sc.range(0, 200000, 2, 4).map(lambda x: (x, "n" + str(x)))
    return facts.join(names).map(lambda kv: kv[1][0] * len(kv[1][1])).sum()


def records() -> int:
    rows = numbers(1000000).map(lambda x: {"id": x, "tag": "t%d" % (x % 50), "extra": [x, None, 0.5][x % 3]})
    return rows.filter(lambda r: r["extra"] is not None).map(lambda r: (r["tag"], r["id"])).groupByKey().mapValues(max).values().sum()


def pagerank() -> int:
    links = numbers(500000).map(lambda x: (x % 50000, mix(x) % 50000)).groupByKey().cache()
    ranks = links.mapValues(lambda _: 1000000)
    for _ in range(3):
        shares = links.join(ranks).flatMap(lambda kv: [(to, kv[1][1] // len(kv[1][0])) for to in kv[1][0]])
        ranks = shares.reduceByKey(add).mapValues(lambda r: 150000 + r * 85 // 100)
    return ranks.map(lambda kv: kv[0] % 7 * kv[1]).sum()


# The rest spend their time in Python's library, or in statements.


def regex() -> int:
    pattern = re.compile(r"^(\d+),(\w+),(\d+),(\d+),(\d{4})-(\d\d)")
    return sales().map(lambda line: pattern.match(line)).map(lambda m: (m.group(6), int(m.group(4)))).reduceByKey(add).values().max()


def documents() -> int:
    texts = numbers(1000000).map(lambda i: json.dumps({"id": i, "name": "u%d" % (i % 1000), "tags": ["a", "b"], "score": i * 0.5}))
    return texts.map(json.loads).map(lambda r: (r["name"], r["score"])).reduceByKey(max).count()


def dates() -> int:
    return sales().sample(False, 0.2, 3).map(lambda line: datetime.datetime.strptime(line[-10:], "%Y-%m-%d").weekday()).countByValue()[0]


def namedtuples() -> int:
    return sales().map(lambda line: Sale(*line.split(","))).filter(lambda s: s.city.endswith("1")).map(lambda s: int(s.price)).sum()


def tolerant() -> int:
    def parse(line: str) -> list[tuple[str, float]]:
        try:
            f = line.strip().split(",")
            return [(f[1].upper(), float(f[3]) / int(f[2]))]
        except (ValueError, ZeroDivisionError):
            return []

    return sales().flatMap(parse).aggregateByKey((0.0, 0), lambda a, v: (a[0] + v, a[1] + 1), lambda a, b: (a[0] + b[0], a[1] + b[1])).count()


def tallies() -> int:
    def tally(lines: Iterator[str]) -> Iterable[tuple[str, int]]:
        counts: dict[str, int] = defaultdict(int)
        for line in lines:
            for word in line.split():
                counts[word] += 1
        return counts.items()

    return words().mapPartitions(tally).reduceByKey(add).values().max()


def primes() -> int:
    def is_prime(n: int) -> bool:
        i = 2
        while i * i <= n:
            if n % i == 0:
                return False
            i += 1
        return n > 1

    return numbers(600000).filter(is_prime).count()


def pi() -> int:
    def inside(_: int) -> bool:
        x, y = random.random(), random.random()
        return x * x + y * y < 1

    return numbers(5000000).filter(inside).count() // 1000000


for job in [wordcount, arithmetic, averages, join, records, pagerank, regex, documents, dates, namedtuples, tolerant, tallies, primes, pi]:
    for _ in range(2 if job.__name__ in sys.argv else 0):
        start = time.time()
        answer = job()
        print("JOB", job.__name__, time.time() - start, answer)
