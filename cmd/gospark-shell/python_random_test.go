package main

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var (
	pythonCases = flag.Int("python-cases", 200, "how many random functions to compare with CPython; of chains it makes a tenth as many")
	pythonSeed  = flag.Int("python-seed", 0, "of the first of them")
)

// realPython runs a script in the Python that has PySpark, and returns what it prints.
func realPython(t *testing.T, script string, args ...string) string {
	python := os.Getenv("PYSPARK_PYTHON")
	if python == "" || testing.Short() {
		t.Skip("it needs PYSPARK_PYTHON")
	}
	dir := t.TempDir()
	write(t, filepath.Join(dir, "real.py"), script)
	var stderr strings.Builder
	process := exec.Command(python, append([]string{"-W", "ignore", "real.py"}, args...)...)
	process.Dir, process.Stderr = dir, &stderr
	process.Env = append(os.Environ(), "PYTHONHASHSEED=0", "PYTHONUTF8=1", "SPARK_LOCAL_IP=127.0.0.1")
	output, err := process.Output()
	if err != nil {
		t.Fatalf("%v\n%s", err, &stderr)
	}
	return string(output)
}

// sameAsPython runs cases that each print one line, with every setting of the inference.
func sameAsPython(t *testing.T, realStart, start string, cases []string) {
	want := strings.Split(realPython(t, realStart+start+strings.Join(cases, "")), "\n")
	for _, inference := range []string{"", "off", "always"} {
		const together = 100
		for from := 0; from < len(cases); from += together {
			some, script := cases[from:min(from+together, len(cases))], filepath.Join(t.TempDir(), "random.py")
			write(t, script, start+strings.Join(some, ""))
			got := shellWith(t, []string{"GOSPARK_INFERENCE=" + inference}, ".", "", "--master", "local[2]", "--native", "off", script)
			lines := strings.Split(got.stdout, "\n")
			for i, line := range lines[:len(lines)-1] {
				if line != want[from+i] {
					t.Errorf("with inference %q:\n%s want %.600s\n  got %.600s", inference, some[i], want[from+i], line)
				}
			}
			if got.status != 0 || len(lines) != len(some)+1 {
				t.Errorf("with inference %q, after %d cases: %s", inference, len(lines)-1, got.stderr)
			}
		}
	}
}

// grammar has the forms of each sort of phrase, with ¦ between them. In a form $x stands for a phrase of sort x.
// The forms before a ‖ are for where the phrase may go no deeper.
type grammar map[byte]string

var hole = regexp.MustCompile(`\$[a-zA-Z]`)

func (g grammar) phrase(r *rand.Rand, sort byte, depth int) string {
	leaves, deeper, _ := strings.Cut(g[sort], "‖")
	forms := strings.Split(leaves, "¦")
	if depth > 0 && deeper != "" {
		forms = strings.Split(deeper, "¦")
	}
	return hole.ReplaceAllStringFunc(strings.TrimSpace(forms[r.IntN(len(forms))]), func(h string) string {
		return g.phrase(r, h[1], depth-1-r.IntN(2))
	})
}

// pythonValues has phrases of int, float, str, bool, list of ints, list of strs, dict and set, and v of any.
var pythonValues = grammar{
	'n': `0¦1¦2¦3¦-1¦-2¦5¦7`,
	'i': `i¦i¦j¦x¦$n¦$n¦255¦9223372036854775807¦-9223372036854775808¦4294967296¦True‖($i + $i)¦($i - $i)¦($i * $i)¦($i // $i)¦($i % $i)¦($i ** 3)¦(-$i)¦(~$i)¦($i & $i)¦
		($i | $i)¦($i ^ $i)¦($i << 40)¦($i >> $n)¦abs($i)¦int($f)¦round($f)¦round($i, $n)¦len($s)¦len($l)¦sum($l)¦max($i, $i)¦min($l)¦$l[$n]¦($i if $b else $i)¦
		$s.find($s)¦$s.rfind($s)¦$s.count($s)¦$l.index($i)¦ord($s[$n])¦int($s)¦int(str($i))¦math.floor($f)¦math.gcd($i, $i)¦divmod($i, $i)[1]¦hash($i)¦hash($s)¦hash(($i, $f))¦
		$d.get($s, $i)¦($i or $i)¦($b + $b)¦pow($i, 5, $i)¦int($i).bit_length()`,
	'f': `f¦f¦0.1¦2.5¦-0.0¦1e16¦1e-5¦-1234567.891¦0.5¦1e308‖($f + $f)¦($f * $i)¦($i - $f)¦($i / $i)¦($f / $f)¦($f // $f)¦($f % $i)¦($f ** 2)¦(abs($f) ** 0.5)¦float($i)¦float($s)¦
		round($f, $n)¦math.sqrt($f)¦math.log($i)¦math.exp($n)¦max($f, $f)¦sum([$f, $f, $f])¦statistics.mean([$f, $f])¦statistics.median($l + [$f])¦(-$f)¦math.fsum([$f, $i])`,
	's': `s¦s¦""¦"a"¦" "¦"a b  c"¦"Éß é"¦"12"¦" -3.5 "¦"it's"¦"x,y,,z"¦"日本😀"¦"A\tb\n"‖($s + $s)¦($s * $n)¦$s[$n]¦$s[$n:]¦$s[:$n]¦$s[$n:$n:$n]¦$s.upper()¦$s.lower()¦$s.title()¦
		$s.capitalize()¦$s.swapcase()¦$s.strip()¦$s.lstrip($s)¦$s.replace($s, $s)¦$s.join($w)¦$s.zfill(6)¦$s.center(8, "*")¦$s.partition($s)[2]¦str($v)¦repr($v)¦$w[$n]¦max($s, $s)¦
		("%$pd" % $i)¦("%$p$e" % $f)¦("%$ps|%r" % ($v, $v))¦("%$px" % $i)¦format($i, "$a$g$I")¦format($f, "$a$g$q$F")¦"{:$a7$q}".format($s)¦"{1}{0!r:>9}".format($v, $v)¦
		f"{i:$a$g}{f:$a$q$F}{s!r}"¦re.sub($r, $R, $s)¦json.dumps([$l, $d, $f, $s])¦hex($i)¦(datetime.date(2024, 2, 27) + datetime.timedelta(days=$n * 100)).strftime("%a %d %b %y %j")`,
	'p': `¦5¦-7¦+08¦ 4¦.3¦9.2¦#`,
	'e': `f¦e¦g¦G`,
	'a': `¦¦<¦>¦^¦*^¦0>`,
	'g': `¦+¦ 9¦012¦+10,¦,¦_¦#8`,
	'q': `¦.0¦.2¦.12`,
	'I': `¦d¦x¦b¦.1f¦e`,
	'F': `¦f¦e¦g¦%`,
	'r': `r"\w+"¦r"(\W)"¦r"\s*"¦r"(a|b)?"¦r"^.|.$"¦r"(?i)[a-z]\b"¦r"(\d)(?=\d)"¦r"[^\w\s]"`,
	'R': `""¦"-"¦r"<\g<0>>"¦(lambda m: str(m.span()))`,
	'b': `True¦False¦(x > 1)‖($i < $i)¦($i == $f)¦($f >= $i)¦($s < $s)¦($n <= $i < $n)¦($s in $s)¦($i in $l)¦(not $v)¦($b and $b)¦($b or $b)¦($v == $v)¦($l < $l)¦$s.isdigit()¦
		$s.isalpha()¦$s.startswith($s)¦any($l)¦($S <= $S)¦isinstance($v, int)¦(re.match($r, $s) is None)`,
	'l': `l[:]¦[]¦[3, 1, 2]¦[$n, $n, i]‖($l + $l)¦($l * 2)¦$l[$n:$n]¦$l[::$n]¦sorted($l)¦sorted($l, key=lambda k: k % 3, reverse=True)¦[$i for x in $l if $b]¦list(range($n, $n, $n))¦
		list($S)¦list(map(len, $w))¦list(reversed($l))¦[a * b for a, b in enumerate($l)]¦list(itertools.accumulate($l))¦heapq.nsmallest(2, $l)¦list($d.values())¦[$i, $i]`,
	'w': `["b", "a", "b"]¦s.split()‖$s.split()¦$s.split($s)¦$s.rsplit(None, 1)¦$s.splitlines()¦list($s)¦sorted($w, key=len)¦re.findall($r, $s)¦[str(p) for p in re.split($r, $s)]¦list(set($w))¦list($d)`,
	'd': `{}¦{"a": 1, s: i}‖dict(zip($w, $l))¦{k: $i for k in $w}¦collections.Counter($w)¦{**$d, $s: $i}¦dict(collections.Counter($s).most_common(2))`,
	'S': `set()¦{8, 16, 1, 33}¦{i, 8, j}‖set($l)¦($S | $S)¦($S & $S)¦($S - $S)¦($S ^ $S)¦{k * 8 for k in $l}`,
	'v': `None¦$i¦$f¦$s‖$i¦$i¦$f¦$f¦$s¦$s¦$s¦$b¦$l¦$w¦$d¦$S¦($v, $v)¦($v if $b else $v)`,
	// Statements have → for a new line, and « and » around a block.
	'x': `out.append($V)¦out.append($V)¦i = $j¦i += $j¦j *= $j¦i, j = j, $j¦f = $k¦f += $j¦s = $t¦s += $t¦l.append($j)¦l[$n] = $j¦del l[$n:$n]¦f = $j‖
		$x→$x¦$x→$x→$x¦if $b:«$x»else:«$x»¦for j in $l:«$x→$y»¦for j in range($n):«$x→$y»else:«$x»¦try:«$x→$x»except ArithmeticError:«$x»¦try:«$x»finally:«$x»¦
		for _ in "ab":«try:«$x→$y»except (ValueError, LookupError):«continue»finally:«out.append(i)»»`,
	'y': `pass¦if $b:«break»¦if $b:«continue»¦if $b:«return out»`,
}

// pythonFunction returns the body of a random one, with its indentation.
func pythonFunction(r *rand.Rand) string {
	statements := grammar{'V': "§v", 'j': "§i", 'k': "§f", 't': "§s", 'x': pythonValues['x'], 'y': pythonValues['y'], 'n': pythonValues['n'], 'b': "§b", 'l': "§l"}
	flat := regexp.MustCompile(`§.`).ReplaceAllStringFunc(statements.phrase(r, 'x', r.IntN(4)), func(h string) string {
		return pythonValues.phrase(r, h[len(h)-1], r.IntN(4))
	})
	var b strings.Builder
	depth, fresh := 1, true
	for _, c := range "i, j, f, s, l, out = x + 6, -4, 1.75, 'One two', [4, x, 9], []→" + flat + "→return out, i, j, f, s, l" {
		if step, breaks := map[rune]int{'«': 1, '→': 0, '»': -1}[c]; breaks {
			depth, fresh = depth+step, true
			continue
		} else if fresh {
			b.WriteString("\n" + strings.Repeat("  ", depth))
		}
		b.WriteRune(c)
		fresh = false
	}
	return b.String()
}

const (
	// listsForSpark is enough of sc for functions that are mapped over a range.
	listsForSpark = `
import pickle
class sc(list):
    def range(n): return sc(range(n))
    def map(self, f): return sc(map(f, self))
    def collect(self): return pickle.loads(pickle.dumps(list(self)))
`
	tryingPython = `
import collections, datetime, heapq, itertools, json, math, re, statistics
def called(f):
    try: return repr(f(1))
    except Exception as e: return type(e).__name__
def mapped(f):
    try: return sc.range(3).map(f).collect()
    except Exception: return "fails"
`
)

// TestRandomPython calls each function, and maps it over numbers whose type the inference knows.
func TestRandomPython(t *testing.T) {
	t.Parallel()
	var cases []string
	for seed := range *pythonCases {
		r := rand.New(rand.NewPCG(uint64(*pythonSeed+seed), 4))
		body := pythonFunction(r)
		if seed%2 == 0 {
			body = "\n  i, j, f, s, l = x + 6, -4, 1.75, 'One two', [4, x, 9]\n  return " + pythonValues.phrase(r, 'v', 2+r.IntN(3))
		}
		cases = append(cases, fmt.Sprintf("def f%d(x):%s\nprint(called(f%[1]d), mapped(f%[1]d))\n", seed, body))
	}
	sameAsPython(t, listsForSpark, tryingPython, cases)
}

// pysparkChains has phrases of RDDs: r of ints, and p of pairs with ints for values.
var pysparkChains = grammar{
	'n': `1¦2¦3¦4¦5`,
	'o': `¦¦$n`,
	'k': `x % 3¦x % 7 - 3¦"k" + str(x % 5)¦"é日"[x % 2] * (x % 3)¦(x % 2, "t")¦x % 4 * 0.5`,
	'r': `sc.parallelize(range(3, $n * 5), $n)¦sc.parallelize([x * 7 % 11 for x in range($n * $n)], $n)¦sc.parallelize([4, 4, -1])¦sc.range(0, 20, $n)‖
		$r.map(lambda x: x * 3 % 8)¦$r.filter(lambda x: x % 3)¦$r.flatMap(lambda x: [x] * (x % 3))¦$r.distinct($o)¦$r.union($r)¦$r.intersection($r)¦$r.subtract($r, $o)¦
		$r.repartition($n)¦$r.coalesce($n)¦$r.sortBy(lambda x: -x, True, $o)¦$r.sample(False, 0.6, $n)¦$r.sample(True, 1.3, $n)¦$r.randomSplit([1, 2], $n)[1]¦$p.values()¦$p.values()¦
		$r.mapPartitionsWithIndex(lambda i, xs: [i + sum(xs)])¦$r.cache()¦$r.zipWithUniqueId().map(sum)¦$r.cartesian(sc.parallelize([0, 50], $n)).map(sum)`,
	'p': `$r.keyBy(lambda x: $k)¦$r.map(lambda x: (x % 4, x))‖$r.map(lambda x: ($k, x))¦$r.zipWithIndex()¦$p.reduceByKey(lambda a, b: a * 2 - b, $o)¦$p.groupByKey($o).mapValues(digest)¦
		$p.aggregateByKey(1, lambda a, b: a * 3 + b, max, $o)¦$p.foldByKey(2, min)¦$p.combineByKey(abs, max, lambda a, b: a - b, $o)¦$p.partitionBy($n)¦$p.mapValues(lambda v: v + 1)¦
		$p.flatMapValues(lambda v: range(v % 3))¦$p.join($p, $o).mapValues(digest)¦$p.leftOuterJoin($p, $o).mapValues(digest)¦$p.fullOuterJoin($p).mapValues(digest)¦
		$p.cogroup($p, $o).mapValues(lambda g: digest(map(digest, g)))¦$p.subtractByKey($p)¦$p.union($p)¦$r.groupBy(lambda x: $k, $o).mapValues(digest)¦
		$r.keyBy(lambda x: $k).sortByKey($n > 2, $o)¦$r.keyBy(lambda x: x % 5).repartitionAndSortWithinPartitions($n)`,
	'c': `$r¦$p¦$p`,
}

const (
	realContext = `
from pyspark import SparkConf, SparkContext
sc = SparkContext("local[2]", "chains", conf=SparkConf().set("spark.ui.enabled", "false").set("spark.driver.host", "127.0.0.1"))
`
	digesting = `
def digest(values): return sum((place + 1) * (7 if v is None else v) for place, v in enumerate(values)) % 1000
`
)

// TestRandomChains wants each row in the partition and the place where PySpark has it.
func TestRandomChains(t *testing.T) {
	t.Parallel()
	var cases []string
	for seed := range *pythonCases / 10 {
		r := rand.New(rand.NewPCG(uint64(*pythonSeed+seed), 5))
		chain := strings.ReplaceAll(pysparkChains.phrase(r, 'c', 3+r.IntN(3)), ", )", ")")
		cases = append(cases, fmt.Sprintf("r = %s\nprint(r.glom().collect(), r.partitioner is None)\n", chain))
	}
	sameAsPython(t, realContext, digesting, cases)
}
