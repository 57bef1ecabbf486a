package cluster

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/klauspost/compress/s2"

	"github.com/gospark-shell/gospark/internal/advice"
	"github.com/gospark-shell/gospark/internal/host"
	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/cluster/wire"
	"github.com/gospark-shell/gospark/rdd/internal/filesys"
	"github.com/gospark-shell/gospark/rdd/internal/fn"
	"github.com/gospark-shell/gospark/rdd/internal/plan"
	"github.com/gospark-shell/gospark/rdd/internal/store"
	"github.com/gospark-shell/gospark/rdd/internal/task"
)

// worker is the process that Spark starts for one task.
type worker struct {
	host   *host.Host
	folder string // of the session's files
	out    *outbox
	in     *inbox

	orders orders
	types  host.Types
	budget store.Budget
	steps  map[*plan.Node]step
	last   *plan.Node
	funcs  []*fn.Func

	mu     sync.Mutex // over report.Remarks
	report report
}

// Work runs one task, with Spark on standard input and output.
func Work(h *host.Host) {
	ctx, cancel := context.WithCancel(host.With(context.Background(), h))
	defer cancel()
	w := &worker{host: h, folder: filepath.Dir(os.Args[0]), out: newOutbox(os.Stdout)}
	w.out.watch(w.folder, cancel)
	defer w.out.close()
	prints := capturePrints()

	var err error
	var ended sync.WaitGroup
	ended.Go(func() {
		err = errors.New("a function called runtime.Goexit")
		err = w.work(ctx)
	})
	ended.Wait()
	w.report.Stdout, w.report.Stderr = prints()
	switch {
	case ctx.Err() != nil:
		select {} // the watcher is ending the process
	case err != nil && !w.orders.Final:
		w.out.fail(failureOf(err))
	case err != nil:
		w.report.Failure = failureOf(err)
		fallthrough
	case w.last != nil:
		w.sendReport()
	}
}

func (w *worker) sendReport() {
	w.mu.Lock()
	defer w.mu.Unlock()
	data, err := wire.Encoder{Types: noTypes{}}.Encode(w.report)
	if err != nil {
		w.out.fail(failureOf(err))
		return
	}
	w.out.send(-w.orders.Stage, 0, w.in.task, s2.Encode(nil, data))
}

func (w *worker) work(ctx context.Context) (err error) {
	defer recoverFailure(&err)
	// Rows may come before the orders, and so before their budget is known.
	w.budget = store.Budget{Total: store.DefaultMemory() / int64(runtime.NumCPU()), Tasks: 1}
	if len(os.Args) > 2 {
		_, _ = fmt.Sscan(os.Args[2], &w.budget.Total) // the shell wrote it
	}
	if w.in, err = readInbox(os.Stdin, &w.budget, w.out); err != nil || w.in.task == noTask {
		return err
	}
	if err := w.readOrders(); err != nil {
		return err
	}
	stage := &task.Stage{Budget: &w.budget, Funcs: task.NewFuncs(ctx, w.orders.Native, w.funcs), Stored: w.stored}
	defer stage.Funcs.Close()
	if stage.Pace = stage.Funcs.Pace(w.funcs); w.orders.Few {
		stage.Pace = max(stage.Pace, task.Sparing)
	}
	did, err := task.Run(context.WithValue(ctx, typesKey{}, w.types), stage, w.compute)
	w.record(did, stage.Funcs)
	return unseen(err)
}

// unseen explains the absence of a file that the shell has seen.
func unseen(err error) error {
	if !errors.Is(err, filesys.ErrNoFile) {
		return err
	}
	machine, _ := os.Hostname()
	f := failureOf(err)
	f.Cause += fmt.Sprintf(" on the executor %s: on a cluster, files must be on a disk that every machine mounts at the same path", machine)
	return f.err()
}

// file reads one of the session's files.
func (w *worker) file(name string) ([]byte, error) {
	packed, err := os.ReadFile(filepath.Join(w.folder, name))
	if err != nil {
		return nil, err
	}
	return s2.Decode(nil, packed)
}

func (w *worker) readOrders() (err error) {
	var sealed []byte
	if name, inFile := strings.CutPrefix(w.in.orders, "@"); inFile {
		sealed, err = w.file(name)
	} else {
		sealed, err = text.DecodeString(w.in.orders)
	}
	if err != nil {
		return err
	}
	program, encoded, err := unsealOrders(sealed)
	if err != nil {
		return err
	}
	unpacker, err := w.host.Shipping.Unpack(program, w.folder)
	if err != nil {
		return err
	}
	w.types = unpacker
	if w.orders, err = decodeAs[orders](wire.Decoder{Types: unpacker, Unpacker: unpacker, Blob: w.file}, encoded); err != nil {
		return err
	}
	w.adoptSettings()
	w.buildPlan()
	return nil
}

// adoptSettings makes this process behave as the shell would.
func (w *worker) adoptSettings() {
	_ = time.Local.String() // loads this machine's zone now, and not over the shell's
	*time.Local = w.orders.Zone
	w.host.Ignore(w.orders.Unwanted)
	w.host.Tell = func(r advice.Remark) {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.report.Remarks = append(w.report.Remarks, r)
	}
	if w.orders.Plugin != "" && w.host.Load != nil {
		plugin, _ := filepath.Abs(filepath.Join(w.folder, w.orders.Plugin))
		w.host.Accelerate = func(ctx context.Context, _ host.NativeMode, funcs []reflect.Value) host.Tier {
			return w.host.Load(ctx, plugin, funcs)
		}
	}
}

func (w *worker) buildPlan() {
	nodes := map[int]*plan.Node{}
	w.steps = map[*plan.Node]step{}
	for _, s := range w.orders.Steps {
		for _, id := range s.Parents {
			s.Node.Parents = append(s.Node.Parents, nodes[id])
		}
		w.last = plan.New(s.Node)
		w.last.Update(func(state *plan.State) { state.Level = s.Level })
		nodes[s.ID], w.steps[w.last] = w.last, s
		w.funcs = append(w.funcs, w.last.Funcs()...)
	}
}

// stored is task.Stage.Stored.
func (w *worker) stored(_ *task.Task, n *plan.Node, partition int, _ []bool, sink batch.Sink) bool {
	s := w.steps[n]
	if s.Stored {
		unpacker := wire.Unpacker{Types: w.types}
		w.in.read(s.ID, partition, func(message []byte) { sink(unpacker.Unpack(message)) })
	}
	return s.Stored
}

func (w *worker) compute(t *task.Task) {
	const mostCounted = 256
	last, mine, packer := w.steps[w.last], w.in.task, wire.Packer{Types: w.types}
	if last.Routed && w.last.Partitions() <= mostCounted {
		w.report.SentTo = map[int]int{}
	}
	send := func(partition int, b *batch.Batch) {
		w.report.Sent += b.N
		w.report.Bytes += w.out.send(last.ID, partition, mine, packer.Pack(b))
		if w.report.SentTo != nil {
			w.report.SentTo[partition] += b.N
		}
	}
	if !last.Routed {
		w.out.mark(last.ID, mine)
		t.Read(w.last, mine, w.orders.Need, func(b *batch.Batch) { send(mine, b) })
		return
	}
	for partition := mine; partition < w.last.Partitions(); partition += w.last.Parents[0].Partitions() {
		w.out.mark(last.ID, partition)
	}
	t.Route(w.last, mine, send)
}

func (w *worker) record(did task.Report, funcs *task.Funcs) {
	w.report.Work = map[int]work{}
	for n, done := range did.Nodes {
		w.report.Work[w.steps[n].ID] = work{*done, funcs.Status(n), n.State().KeyChanged}
	}
	for _, added := range did.Added {
		w.report.Added = append(w.report.Added, addition{added.To.ID, w.steps[added.Node].ID, added.Partition, added.Sum})
	}
}
