package shell

import (
	"os"
	"strings"
	"testing"

	"github.com/gospark-shell/gospark/repl/internal/foreign"
	"github.com/gospark-shell/gospark/repl/internal/golang/session"
)

// TestScalaAtThePrompt gives cells in turn, and wants some text among what the last one shows.
func TestScalaAtThePrompt(t *testing.T) {
	for name, cells := range map[string][]string{
		"the Go is shown":          {"val r = sc.parallelize(List(1, 2))", "r := sc.Parallelize([]int32{1, 2})"},
		"Go sees a val":            {"val n = 3", "fmt.Sprintf(`%T`, n)", "int32"},
		"Scala sees Go's rows":     {`r := sc.Parallelize([]Row{{"a", 1}})`, "println(r.map(_.swap).first)", "\n(1,a)"},
		"println after Scala":      {"val total = 10.0", "println(total)", "\n10.0"},
		"stop stops nothing":       {"sc.stop()", "sc.Range(0, 77, 1).Count()", "77"},
		"tasks copy Go's var":      {"var n = 0", "println(sc.parallelize(1 to 4, 2).map { x => n += 1; n }.collect().toList, n)", "\n(List(1, 2, 1, 2),0)"},
		"a name is hidden":         {"val n = { val n = 20; n + 1 }", "println(n)", "\n21"},
		"a literal is looped over": {"List(8, 9).toList.foreach(print)", "\n89"},
		"a match is shown":         {"List(4, 2).reverse match { case h :: _ => h * 21 }", "\n42"},
		"finally stands alone":     {`try print("a") finally print("b")`, "\nab"},
		"lookup has two kinds":     {`val r = sc.parallelize(Seq(("a", 1)))`, `println(r.lookup("a"), r.reduceByKey(_ + _).cache().lookup("a"))`, "\n(ArraySeq(1),List(1))"},
		"the narrowest overload":   {`object O { def f(x: Any) = "a"; def f(x: Long) = "l"; def f(x: Int) = "i" }`, `println(O.f(1) + O.f(1L) + O.f(""))`, "\nila"},
		"return ends a def":        {`def f(n: Int): Unit = { if (n > 0) return print("return "); print("after") }`, `f(1); print("and "); f(0)`, "\nreturn and after"},
		"several are added": {"val m = mutable.Map(1 -> 1) += (2 -> 2, 3 -> 3) -= (1, 2)", "println(m, ArrayBuffer(1) += (2, 3) -= (1, 2), Set((1, 2)) + ((3, 4)))",
			"\n(HashMap(3 -> 3),ArrayBuffer(3),Set((1,2), (3,4)))"},
		"tuples are columns":    {`Array(("a", 1))`, "│ a      │"},
		"arrays are looked in":  {"sc.parallelize(1 to 4).histogram(1)", "(Array(1.0, 4.0),Array(4))"},
		"a command takes Scala": {"val r = sc.parallelize(1 to 4, 2)", ":trace r.fold(1)(_ + _)", "f(5, 8)"},
		"a type is Scala's":     {":type List(1).map(x => (x, 2.0))", "List[(Int, Double)]"},
		"help on an operator":   {":help rdd.reduceByKey", "In Scala"},
		"help on a method":      {":help xs.foldLeft", "Seq[T].foldLeft(z: U)(op: (U, T) => U): U"},
		"help on a refusal":     {":help toDF", "DataFrames are not here"},
		"an implicit lasts":     {"implicit val down: Ordering[Int] = Ordering.Int.reverse", "println(List(1, 2).sorted)", "\nList(2, 1)"},
		"a null String lasts":   {"var s: String = null", `println(s + "!")`, "\nnull!"},
		"a transcript":          {"scala> val n = 20\nn: Int = 20\n\nscala > n +\n     | 1\nres4: Int = 0\n\nscala> res4 * 2\nres5: Int = 0\n", "\n42"},
	} {
		t.Run(name, func(t *testing.T) {
			s, front := newShell(t)
			last := len(cells) - 1
			submit(t, s, cells[:last]...)
			if text, _ := front.take(); !strings.Contains(text, cells[last]) {
				t.Errorf("want %q in\n%s", cells[last], text)
			}
		})
	}
}

func TestScalaIsRefused(t *testing.T) {
	doubling := "val t = (1, 1)\n" + strings.Repeat("val t = (t, t)\n", 30)
	for source, want := range map[string]string{
		"val r = 1 to 2.5":                                                                  "to needs whole numbers",
		"println(1)\nimplicit class C(n: Int)":                                              "2:10: an implicit class outside an object",
		"TreeSet(1)(Ordering.by((n: Int) => { println(n); n }))":                            "an Ordering with effects",
		"def g: Int = { for (n <- 1 to 2) try return n catch { case _: Throwable => }; 0 }": "this catch would take the return",
		"object O { def f(x: Any) = 1; def f(x: Int) = 2; def g[T](x: T) = f(x) }; O.g(1)":  "choosing among the methods named f",
		"val xs = Array(1)\nval b = sc.broadcast(xs)\nxs(0) = 2":                            "2:12: xs is changed after it is broadcast",
		"var xs = List(1)\nxs = null\nprintln(xs == null)":                                  "cannot be told from an empty one",

		"implicit val o = Ordering.Int.reverse\nList(Option(1)).sorted":                           "a part of Option[Int]",
		"val r = sc.parallelize(1 to 2).persist(StorageLevel.MEMORY_ONLY_SER)\nr.getStorageLevel": "serialized or replicated",

		"val n = " + strings.Repeat("(", 100_000):          "more than 500 deep",
		"val n = 1" + strings.Repeat(" + 1", 100_000):      "more than 500 deep",
		`val s = "` + strings.Repeat("a", 1<<20) + `"`:     "longer than 1 MiB",
		"val s = " + strings.Repeat(`s"${`, 100_000) + "1": "more than 500 deep",
		doubling: "more than 1000 parts",
	} {
		s, front := newShell(t)
		err := s.Submit(source)
		if text, _ := front.take(); err == nil || !strings.Contains(text+err.Error(), want) || strings.HasPrefix(text, "1\n") {
			t.Errorf("%.80s: want %q, got %.300v after %.300s", source, want, err, text)
		}
	}
}

// The race detector sees it if they do not take turns to ask for its types.
func TestTasksPrepareOneFunctionAtOnce(t *testing.T) {
	s, front := newShell(t)
	err := s.Submit(`case class Place(city: String, shop: Int)
println(sc.parallelize(1 to 200000, 4).map(n => (Place("a", n % 5000), 1)).reduceByKey(_ + _).map { case (p, n) => p.shop.toLong * n }.reduce(_ + _))`)
	if text, _ := front.take(); err != nil || !strings.Contains(text, "499900000\n") {
		t.Errorf("got %v after %s", err, text)
	}
}

func TestScalaCompletion(t *testing.T) {
	s, _ := newShell(t)
	submit(t, s, `case class Ship(name: String); val fleet = sc.parallelize(Seq(Ship("a")))`)
	for before, want := range map[string]string{
		"fleet.mapPartitionsW":        "mapPartitionsWithIndex",
		"fleet.map(_.na":              "name",
		"fleet.map(s => s.name.toUpp": "toUpperCase",
		"fleet.keyBy(_.name).foldB":   "foldByKey",
		":trace fleet.glo":            "glom",
		"sc.textF":                    "textFile",
		"fleet.Glo":                   "Glom",
		"val n = fle":                 "fleet",
	} {
		if got := s.Complete(before).Candidates; len(got) != 1 || got[0].Text != want {
			t.Errorf("%s: want %s, got %v", before, want, got)
		}
	}
}

// wantGoOrRefusal fails if source that passed its own check gave Go that does not.
func wantGoOrRefusal(t *testing.T, s *Shell, language, source string) {
	t.Helper()
	if err := s.languages.OfFence(language).Translate(session.Cell{Name: "cell", Line: 1, Source: source}, foreign.EchoCell).Err; err != nil && strings.Contains(err.Error(), foreign.Fault) {
		t.Errorf("%s\n%v", source, err)
	}
}

// FuzzScala parses, infers and writes, and checks the types of the Go. It runs nothing.
func FuzzScala(f *testing.F) {
	for _, path := range samples(f, "scala") {
		source, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(string(source))
	}
	s, _ := newShell(f)
	f.Fuzz(func(t *testing.T, source string) { wantGoOrRefusal(t, s, "scala", source) })
}

// FuzzScalaExpressions builds expressions from pieces, and so reaches inference more often than changed bytes do.
func FuzzScalaExpressions(f *testing.F) {
	values := strings.Split(`1;2L;0.5;"a";'c';true;();null;None;Nil;Some(1);(1, "a");List(1, 2);Array("a");Map(1 -> 2);Set(1);(1 to 3);`+
		`Iterator(1);ArrayBuffer(1);List(1, "a");ArrayBuffer[Any]();P(1, "a");sc.parallelize(1 to 3);sc.parallelize(Seq(("a", 1)))`, ";")
	forms := strings.Split(`$.map(x => $);$.map(x => (x, $));$.flatMap(x => $);$.filter(_ == $);$.foreach(println);$.groupBy(x => x);$.collect();`+
		`$.reduce((a, b) => a);$.mapValues(v => $);$.join($);$.zip($);$ ++ $;$ + $;($ += $);$ == $;$.toString;$.toList;$.head;$.getOrElse($);($, $);List($, $);`+
		`Option($);(if (1 < 2) $ else $);Try($);$.aggregate($)((a, b) => a, (a, b) => b);$.mapPartitions(it => it.map(x => $));sc.parallelize($);`+
		"($ match { case (a, b) => a case _ => $ });{ val v = $\n(v, v) };{ var v = $\nv = $\nv };(for (x <- $) yield $);(try $ catch { case e: Exception => $ })", ";")
	for i := range forms {
		f.Add([]byte{byte(i), byte(255 - i), byte(7 * i), byte(128 + 3*i), byte(200 + i)})
	}
	s, _ := newShell(f)
	f.Fuzz(func(t *testing.T, choices []byte) {
		wantGoOrRefusal(t, s, "scala", "case class P(n: Int, s: String)\nval result = "+strings.ReplaceAll(pieced(choices, forms, values), "$", "List(1)"))
	})
}

// pieced returns an expression in which each choice has put a form or a value in the place of a $.
func pieced(choices []byte, forms, values []string) string {
	const mostChoices = 12
	source := "$"
	for _, choice := range choices[:min(len(choices), mostChoices)] {
		piece := values[int(choice)%len(values)]
		if choice < 128 {
			piece = forms[int(choice)%len(forms)]
		}
		source = strings.Replace(source, "$", piece, 1)
	}
	return source
}
