package cluster

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gospark-shell/gospark/rdd/internal/cluster/connect"
	"github.com/gospark-shell/gospark/rdd/internal/plan"
	core "github.com/gospark-shell/gospark/rdd/internal/rdd"
)

// This file brings each task of a stage its input: all the stored partitions that
// it reads must meet in one of Spark's partitions, where no other task's are.

// routes gives, for each partition of a node, the tasks that read it.
type routes map[int][]int

// input is a node that Spark stores.
type input struct {
	node   *plan.Node
	routes routes
}

// isStored reports whether a stage reads n from Spark. Filling is the node that
// the stage computes in order to store it, if any.
func isStored(n, filling *plan.Node) bool {
	if n.Layout == plan.Shuffled {
		return n.Parents[0].Partitions() > 0
	}
	return n != filling && n.State().Level != plan.NotStored
}

// inputsOf finds what the tasks read. A task computes that partition of last.
func inputsOf(last, filling *plan.Node, tasks []int) []input {
	found := map[*plan.Node]routes{}
	seen := map[plan.Input]bool{}
	var visit func(in plan.Input, task int)
	visit = func(in plan.Input, task int) {
		if seen[in] {
			return
		}
		if seen[in] = true; !isStored(in.Node, filling) {
			for _, parent := range in.Node.Inputs(in.Partition) {
				visit(parent, task)
			}
			return
		}
		if found[in.Node] == nil {
			found[in.Node] = routes{}
		}
		found[in.Node][in.Partition] = append(found[in.Node][in.Partition], task)
	}
	for _, task := range tasks {
		clear(seen)
		visit(plan.Input{Node: last, Partition: task}, task)
	}
	var inputs []input
	for n, routes := range found {
		inputs = append(inputs, input{n, routes})
	}
	slices.SortFunc(inputs, func(a, b input) int { return a.node.ID - b.node.ID })
	return inputs
}

// once reports whether each of the node's partitions is read by exactly one task.
func (in input) once() bool {
	for _, tasks := range in.routes {
		if len(tasks) != 1 {
			return false
		}
	}
	return len(in.routes) == in.node.Partitions()
}

// meets reports whether some task reads both in and one of others.
func (in input) meets(others []input) bool {
	theirs := map[int]bool{}
	for _, other := range others {
		for _, tasks := range other.routes {
			theirs[tasks[0]] = true
		}
	}
	for _, tasks := range in.routes {
		if slices.ContainsFunc(tasks, func(task int) bool { return theirs[task] }) {
			return true
		}
	}
	return false
}

// sql is an expression for the array of tasks that read the partition p.
func (r routes) sql() string {
	partitions := slices.Sorted(maps.Keys(r))
	first, last := partitions[0], partitions[len(partitions)-1]
	shift := r[first][0] - first
	if last-first+1 == len(r) && !slices.ContainsFunc(partitions, func(p int) bool { return !slices.Equal(r[p], []int{p + shift}) }) {
		return fmt.Sprintf("if(p BETWEEN %d AND %d, array(p + %d), NULL)", first, last, shift)
	}
	table := make([][]int, last+1)
	for p, tasks := range r {
		table[p] = tasks
	}
	return fmt.Sprintf("get(%s, p)", literal(table, "ARRAY<ARRAY<INT>>"))
}

// literal spells numbers as one string, which Spark parses much faster than SQL.
func literal(numbers any, sqlType string) string {
	text, _ := json.Marshal(numbers) // numbers cannot fail
	return fmt.Sprintf("from_json('%s', '%s')", text, sqlType)
}

// rows is a query, in branches that are joined by UNION ALL.
type rows struct {
	branches   []string
	partitions int
	reports    []*stage
}

func (r *rows) add(branch string, partitions int, reports []*stage) {
	r.branches, r.partitions, r.reports = append(r.branches, branch), r.partitions+partitions, append(r.reports, reports...)
}

func (r rows) sql() string { return strings.Join(r.branches, "\nUNION ALL ") }

// addRouted adds the rows of a source, each once for each task that reads it, with that task as t.
func (r *rows) addRouted(source string, partitions int, reports []*stage, inputs ...input) {
	cases := ""
	for _, in := range inputs {
		cases += fmt.Sprintf(" WHEN n = %d THEN %s", in.node.ID, in.routes.sql())
	}
	if len(reports) > 0 {
		ids := make([]string, len(reports))
		for i, s := range reports {
			ids[i] = fmt.Sprint(-s.id)
		}
		cases += fmt.Sprintf(" WHEN n IN (%s) THEN array(%d)", strings.Join(ids, ", "), noTask)
	}
	r.add(fmt.Sprintf("SELECT explode(CASE%s END) AS t, n, p, d FROM %s", cases, source), partitions, reports)
}

// feed is the input of a stage, with the columns t, n, p and d.
type feed struct {
	rows
	places  map[int]int // Spark's partition for each task
	tangled bool        // a task's rows are in several partitions, or share one with another's
}

// lodging is the inputs that are in one view.
type lodging struct {
	view   *view
	inputs []input
	places []map[int]int // for each input
}

// homesFinder returns the homes of a stored node.
type homesFinder func(*plan.Node) []*home

// gather makes a feed of stored inputs, as they lie.
func (j *job) gather(inputs []input, homesOf homesFinder) feed {
	var lodgings []*lodging
	for _, in := range inputs {
		for _, h := range homesOf(in.node) {
			here := maps.Clone(in.routes)
			maps.DeleteFunc(here, func(p int, _ []int) bool { _, ok := h.places[p]; return !ok })
			if len(here) == 0 {
				continue
			}
			at := slices.IndexFunc(lodgings, func(l *lodging) bool { return l.view == h.view })
			if at < 0 {
				at, lodgings = len(lodgings), append(lodgings, &lodging{view: h.view})
			}
			l := lodgings[at]
			l.inputs, l.places = append(l.inputs, input{in.node, here}), append(l.places, h.places)
		}
	}
	f, tenants := feed{places: map[int]int{}}, map[int]int{}
	for _, l := range lodgings {
		for i, in := range l.inputs {
			for p, tasks := range in.routes {
				for _, task := range tasks {
					place := f.partitions + l.places[i][p]
					other, placed := f.places[task]
					tenant, taken := tenants[place]
					f.tangled = f.tangled || placed && other != place || taken && tenant != task
					f.places[task], tenants[place] = place, task
				}
			}
		}
		j.views = append(j.views, l.view)
		f.addRouted(l.view.name, l.view.partitions, j.unreported(l.view.reports), l.inputs...)
	}
	return f
}

// feed returns the input of the given tasks, and plans whatever that needs first.
func (j *job) feed(last, filling *plan.Node, tasks []int) feed {
	inputs := inputsOf(last, filling, tasks)
	for _, in := range inputs {
		if in.node.Layout != plan.Shuffled {
			j.fill(in.node, slices.Sorted(maps.Keys(in.routes)))
		}
	}
	f := j.gather(inputs, j.shuffleFor(last, filling, tasks, inputs))
	if f.tangled {
		f = j.untangle(f, tasks)
	}
	idle := slices.DeleteFunc(slices.Clone(tasks), func(task int) bool { _, ok := f.places[task]; return ok })
	for i, task := range idle {
		f.places[task] = f.partitions + i
	}
	if len(idle) > 0 {
		f.add(fmt.Sprintf("SELECT %s AS t, 1 AS n, 0 AS p, '%s' AS d FROM range(0, %[3]d, 1, %[3]d)", nth(idle, "int(id)"), marker, len(idle)), len(idle), nil)
	}
	return f
}

// nth is an expression for the element of ascending numbers at an index.
func nth(numbers []int, index string) string {
	if slices.IsSorted(numbers) && numbers[len(numbers)-1]-numbers[0] == len(numbers)-1 {
		return fmt.Sprintf("%s + %d", index, numbers[0])
	}
	return fmt.Sprintf("get(%s, %s)", literal(numbers, "ARRAY<INT>"), index)
}

// byTask sends each row to the partition of its task, and reports to the first.
func byTask(r rows, partitions int) connect.Relation {
	return connect.Exchange(connect.SQL(r.sql()), "greatest(t, 0)", partitions)
}

// untangle moves stored rows so that each task's are together. Spark SQL has no
// way to zip partitions where they lie.
func (j *job) untangle(f feed, tasks []int) feed {
	n := slices.Max(tasks) + 1
	v := j.createView(byTask(f.rows, n), n, f.reports)
	j.expect("gather", f.partitions)
	moved := feed{places: f.places}
	for task := range moved.places {
		moved.places[task] = task
	}
	moved.add("SELECT t, n, p, d FROM "+v.name, n, v.reports)
	return moved
}

// shuffleFor plans the shuffles among inputs that have not run, and returns where
// the stage finds its inputs. If it can, it sends them all, and the stored rows
// that they are to meet, straight to the tasks in one exchange.
func (j *job) shuffleFor(last, filling *plan.Node, tasks []int, inputs []input) homesFinder {
	isNew := func(in input) bool { return in.node.Layout == plan.Shuffled && j.homesOf(in.node) == nil }
	if !slices.ContainsFunc(inputs, isNew) {
		return j.homesOf
	}
	whole := len(tasks) == last.Partitions()
	if !whole { // a later job will want the other partitions
		inputs = inputsOf(last, filling, last.All())
	}
	// One of these shuffles may be written from another, which has run by its turn: IDs put parents first.
	var direct []input
	var written []*output
	for _, in := range inputs {
		if !isNew(in) {
			continue
		}
		feedsLater := slices.ContainsFunc(inputs, func(later input) bool { return isNew(later) && j.descends(later.node, in.node) })
		if in.once() && !feedsLater {
			direct, written = append(direct, in), append(written, j.writeShuffle(in.node))
		} else {
			j.shuffleAlone(in.node)
		}
	}
	if direct == nil {
		return j.homesOf
	}
	guests := slices.DeleteFunc(slices.Clone(inputs), func(in input) bool { return !whole || isNew(in) || !in.once() || !in.meets(direct) })
	v := j.exchange(last.Partitions(), direct, written, j.gather(guests, j.homesOf).rows)
	return func(n *plan.Node) []*home {
		if at := slices.IndexFunc(guests, func(in input) bool { return in.node == n }); at >= 0 {
			return []*home{{view: v, places: guests[at].places()}}
		}
		return j.homesOf(n)
	}
}

// places returns the one task of each partition.
func (in input) places() map[int]int {
	places := make(map[int]int, len(in.routes))
	for p, tasks := range in.routes {
		places[p] = tasks[0]
	}
	return places
}

// descends reports whether writing a shuffle may read another that has not run.
func (j *job) descends(shuffle, from *plan.Node) (found bool) {
	mayLead := func(n *plan.Node) bool { return n.ID > from.ID && (n.Layout != plan.Shuffled || j.homesOf(n) == nil) }
	plan.Walk(shuffle.Parents[0], mayLead, func(n *plan.Node) { found = found || n == from })
	return found
}

// shuffleAlone plans a shuffle whose partitions are Spark's.
func (j *job) shuffleAlone(n *plan.Node) {
	own := input{n, routes{}}
	for p := range n.Partitions() {
		own.routes[p] = []int{p}
	}
	j.exchange(n.Partitions(), []input{own}, []*output{j.writeShuffle(n)}, rows{})
}

// exchange makes the view that is the home of some shuffles, with other rows that are routed already.
func (j *job) exchange(partitions int, shuffles []input, written []*output, all rows) *view {
	var names []string
	for i, in := range shuffles {
		all.addRouted("("+written[i].sql+")", written[i].partitions, written[i].reports, in)
		names = append(names, in.node.Operator)
	}
	v := j.createView(connect.Pin(byTask(all, partitions)), partitions, all.reports)
	j.expect(strings.Join(slices.Compact(names), ", "), all.partitions)
	for i, in := range shuffles {
		j.settle(in.node, &home{view: v, places: in.places(), stage: written[i].stage})
	}
	return v
}

// fill plans to cache those of the wanted partitions of a persisted node that are not yet.
func (j *job) fill(n *plan.Node, wanted []int) {
	for _, h := range j.homesOf(n) {
		wanted = slices.DeleteFunc(wanted, func(p int) bool { _, ok := h.places[p]; return ok })
	}
	if len(wanted) == 0 {
		return
	}
	level, out := cmp.Or(n.State().Level, plan.MemoryAndDisk), j.write(orders{}, n, n, wanted)
	v := j.createView(connect.Pin(connect.SQL(out.sql)), out.partitions, out.reports)
	j.settle(n, &home{view: v, places: out.places, stage: out.stage, level: level})
	core.Must(j.Exec(j.ctx, fmt.Sprintf("CACHE LAZY TABLE %s OPTIONS ('storageLevel' '%s')", v.name, storageLevels[level])))
}
