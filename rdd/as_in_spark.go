package rdd

import (
	"cmp"
	"errors"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gospark-shell/gospark/internal/host"
	"github.com/gospark-shell/gospark/internal/secret"
	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/explain"
	"github.com/gospark-shell/gospark/rdd/internal/filesys"
	"github.com/gospark-shell/gospark/rdd/internal/format/text"
	"github.com/gospark-shell/gospark/rdd/internal/plan"
	"github.com/gospark-shell/gospark/rdd/internal/routine"
)

// What only a translated sample needs: Spark's own account of an RDD, and its timing where Go's is more helpful.

// AsInSpark has all later operators act as a sample's do. It is for a compiled program, which has no shell to ask.
func (sc *innerContext) AsInSpark() { sc.translated.Store(true) }

var capitalised = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\b[A-Z][a-z]\w*`) })

// Reword spells the operators and storage levels in some words of the engine's as Spark does. Sc may be nil.
func (*innerContext) Reword(text string) string {
	levels := map[string]string{"MemoryOnly": "MEMORY_ONLY", "MemoryAndDisk": "MEMORY_AND_DISK", "DiskOnly": "DISK_ONLY"}
	return capitalised().ReplaceAllStringFunc(text, func(word string) string {
		if slices.Contains(operatorNames(), word) {
			return strings.ToLower(word[:1]) + word[1:]
		}
		return cmp.Or(levels[word], word)
	})
}

var operatorNames = sync.OnceValue(func() (names []string) {
	for _, t := range []reflect.Type{reflect.TypeFor[*RDD](), reflect.TypeFor[*Context]()} {
		for method := range t.Methods() {
			names = append(names, method.Name)
		}
	}
	return names
})

// keyOrder returns Spark's for a sample, whose reader may compare what it prints with what Spark did. PySpark's is the first seen.
func (op operation) keyOrder(sparks routine.KeyOrder) routine.KeyOrder {
	if op.Translated && op.sc.spoken == nil {
		return sparks
	}
	return routine.FirstSeen
}

// asDataset has TextFile cut its files as spark.read.textFile does.
const asDataset Flag = "AsDataset"

func (op operation) openDataset(path string) (r *RDD) {
	if err := Try(func() { r = op.openFiles(path, nil, fileReader{open: text.OpenDataset}) }); err != nil {
		op.Failf("a Dataset needs its files at once: %w", errors.Unwrap(err))
	}
	return r
}

// openText is openFiles for a source that Spark names by its path, and does not look for until it is needed.
func (op operation) openText(path string, options []any, reader fileReader, schema batch.Schema) (r *RDD) {
	err := Try(func() { r = op.openFiles(path, options, reader) })
	if failure, ok := errors.AsType[*Error](err); ok {
		if !op.Translated || !errors.Is(err, filesys.ErrNoFile) && !errors.Is(err, filesys.ErrNoMatch) {
			panic(failure)
		}
		r = op.result(op.node(&plan.Node{Layout: plan.Source, Schema: schema, Wanted: 1, Fault: failure.Err}))
	}
	r.node.Update(func(s *plan.State) { s.Title = new(secret.Hide(path)) })
	return r
}

// recomputes reports whether an operator must compute an input as often as Spark does, because a sample could tell.
func (op operation) recomputes(input *plan.Node) (noticed bool) {
	plan.Walk(input, func(n *plan.Node) bool { return op.Translated && n.Layout != plan.Shuffled }, func(n *plan.Node) {
		noticed = noticed || op.Translated && slices.ContainsFunc(n.Funcs(), op.hasEffect)
	})
	return noticed
}

// reach records an action of the user's, as far up as Spark looks for RDDs to checkpoint.
func (op operation) reach(root *plan.Node) {
	if strings.HasPrefix(op.Method, "Show") || op.sc.shell.tracing.Load() != nil {
		return
	}
	plan.Walk(root, func(n *plan.Node) bool { return !n.State().Reached && !n.State().Marked }, func(n *plan.Node) {
		n.Update(func(s *plan.State) { s.Reached = true })
	})
}

// ranges is plan.Range for an operator of Spark's, which samples its keys at once.
func (op operation) ranges(n int, from *plan.Node, width int, descending bool) *plan.Partitioner {
	p := plan.Range(n, from, width, descending)
	if _, sampled := p.Bounds(); sampled != nil {
		op.reach(from)
	}
	return p
}

// Outline returns the RDD as Spark describes one.
func (r *innerRDD) Outline() host.Outline {
	outline := explain.Outline(r.node, func(n *plan.Node) any { return &RDD{sc: r.sc, node: n} })
	r.sc.mu.Lock()
	defer r.sc.mu.Unlock()
	if state := r.node.State(); state.Checkpointed || state.WantsCheckpoint {
		outline.CheckpointFolder = r.sc.checkpointDir
	}
	return outline
}

// DebugString is toDebugString.
func (r *innerRDD) DebugString() string {
	(*RDD)(r).GetNumPartitions()
	return explain.DebugString(r.node)
}

// Prepare runs the jobs that Spark runs as soon as an operator is written.
func (r *innerRDD) Prepare() {
	op := (*RDD)(r).begin("Prepare")
	op.subject = r.node
	plan.Prepare(r.node, op)
}

// LocalCheckpoint caches the RDD, and has it count as checkpointed after its first action.
func (r *innerRDD) LocalCheckpoint() {
	(*RDD)(r).Cache().node.Update(func(s *plan.State) { s.Marked = s.Marked || !s.Reached })
}
