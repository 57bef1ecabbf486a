import json
import logging
import sys

for text in ['{"a":1', "[1 2]", '{"a" 1}', '{"a":"x', '{"a":1 "b":2}', '{"a":1,}', "[1,]", "", "{", "[", "{'a': 1}", '["\\q"]', '\n["a\tb"]', '{"a":}', "1 2", "[tru]", '{"a"']:
    try:
        json.loads(text)
    except json.JSONDecodeError as e:
        print(e, "|", e.msg, e.pos, e.lineno, e.colno)

for path in ["no such file", "."]:
    try:
        open(path).read()
    except OSError as e:
        print(type(e).__name__, e.errno, e.strerror, e.filename, e)
print(OSError(2, "x"), OSError("y").errno, StopIteration(4).value)

logging.basicConfig(level=logging.INFO, format="%(levelname)-7s %(name)s %(message)s", stream=sys.stdout)
logging.info("%d rows", 3)
quiet = logging.getLogger("quiet")
quiet.setLevel(logging.ERROR)
quiet.warning("unseen")
logging.getLogger("loud").warning("seen")
