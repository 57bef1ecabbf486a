import datetime
from dataclasses import dataclass


@dataclass(frozen=True)
class Cell:
    row: int
    column: int


numbers = sc.parallelize(list(range(12)), 3)
print(numbers.keyBy(lambda x: datetime.date(2020, 1, x + 1)).partitionBy(3).values().glom().collect())
print(numbers.keyBy(lambda x: datetime.timedelta(hours=x)).partitionBy(3).values().glom().collect())
print([hash(Cell(x, 1)) % 7 for x in range(8)])


def sum_and_count(rows):
    yield sum(rows), len(list(rows))


print(numbers.mapPartitions(sum_and_count).collect())
print(sc.range(20, 0, -3, 3).mapPartitions(sum_and_count).collect())
print(sc.range(8, numSlices=2).cache().mapPartitions(sum_and_count).collect())
try:
    numbers.groupBy(lambda x: x % 2).mapValues(lambda group: group[0]).collect()
except Exception:
    print("a group has no index")
