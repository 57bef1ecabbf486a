import functools
import itertools
from abc import ABC, abstractmethod
from collections import Counter, deque
from dataclasses import dataclass, replace
from typing import ClassVar, NamedTuple


def attempt(f):
    try:
        print(f())
    except Exception as e:
        print(type(e).__name__, e)


class Account:
    def __init__(self):
        self.__pin = 1

    def pin(self):
        return self.__pin


class Savings(Account):
    def __init__(self):
        super().__init__()
        self.__pin = 2


print(Savings().pin(), Savings().__dict__)
attempt(lambda: Account().__pin)


@dataclass(frozen=True)
class Point:
    made: ClassVar[int] = 0
    x: int = 1
    y: int = 2

    def __post_init__(self):
        object.__setattr__(self, "y", abs(self.y))


print(Point(5, -3), replace(Point(), x=9))
attempt(lambda: setattr(Point(), "x", 2))


def shared_default():
    @dataclass
    class Bag:
        items: list = []


attempt(shared_default)


class Shape(ABC):
    @abstractmethod
    def area(self):
        pass

    @property
    @abstractmethod
    def name(self):
        pass


class Half(Shape):
    def area(self):
        return 1


class Whole(Half):
    name = "whole"


attempt(Shape)
attempt(Half)
print(Whole().area())


class Tight:
    __slots__ = ("a",)


attempt(lambda: setattr(Tight(), "a", 1))
attempt(lambda: setattr(Tight(), "b", 1))


class Sale(NamedTuple):
    city: str
    count: int
    price: float = 2.5

    def total(self):
        return self.count * self.price


print(Sale("Oslo", 2), sc.parallelize([Sale("Oslo", 2), Sale("Rome", 1, 4.0)]).map(lambda sale: sale.total()).collect())


def twice(f):
    @functools.wraps(f)
    def wrapper(x):
        return f(f(x))

    return wrapper


@twice
def step(x):
    return x + 3


print(step.__name__, sc.parallelize([1, 2]).map(step).collect(), isinstance(1, str | float | int))
ring = deque([1, 2, 3])
ring.rotate(1)
print(ring, ring == [3, 1, 2], Counter(a=0) == Counter(), list(itertools.accumulate([1, 2], initial=5)))
