package format

import (
	"context"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/compression"
	"github.com/gospark-shell/gospark/rdd/internal/filesys"
	"github.com/gospark-shell/gospark/rdd/internal/plan"
	core "github.com/gospark-shell/gospark/rdd/internal/rdd"
)

// Output is a save in progress. It takes two jobs, so that on a cluster no row
// passes through the shell. In the first, Write turns each partition into parts.
// In the second, Join makes the result's files from the parts, unless Append has.
type Output struct {
	Name   string // as the user wrote it
	Writer Writer
	Codec  compression.Codec
	Draft  *filesys.Draft
	// Schema is the columns that go into the files.
	Schema batch.Schema
	// Keys, if there are any, are the columns that go into the names of folders. In
	// the rows they come after the others.
	Keys batch.Schema
	// Suffix ends the names of the files in key=value folders.
	Suffix string
	// Unjoined makes each part a file of the result, which is a folder.
	Unjoined bool
}

// Part is what one task has written for one file of the result.
type Part struct {
	Name    string
	Folder  string // the key=value folders of the file, if it is in any
	Summary Summary
}

// PartSchema is the rows that Write and Join give.
func PartSchema() batch.Schema { return batch.Schema{{Name: "part", Type: batch.For[Part]()}} }

// PartName names the part of a partition.
func PartName(partition int) string { return fmt.Sprintf("part-%05d", partition) }

// Write is the routine that writes the parts of each partition. It may be run
// again for the same partition, even at the same time.
type Write struct{ To *Output }

// Run implements plan.Routine.
func (k Write) Run(step plan.Step, out batch.Sink) {
	var parts []Part
	if k.To.Keys != nil {
		parts = k.To.writeByKeys(step)
	} else {
		parts = []Part{k.To.writePart(step.Context(), PartName(step.Partition()), func(sink batch.Sink) { step.Read(0, sink) })}
	}
	batch.New(batch.Of(parts)).Emit(out)
}

func (o *Output) writePart(ctx context.Context, name string, produce func(batch.Sink)) Part {
	part, place := Part{Name: name}, o.Draft.Scratch.Join(name)
	if o.Unjoined {
		place = o.Draft.Result.Join(name)
	}
	o.must(place.Create(ctx, func(w io.Writer) (err error) {
		part.Summary, err = o.compressed(w, func(w io.Writer) (Summary, error) { return o.encode(w, produce) })
		return err
	}))
	return part
}

func (o *Output) must(err error) { core.Must(filesys.Named(o.Name, err)) }

func (o *Output) encode(w io.Writer, produce func(batch.Sink)) (Summary, error) {
	encoder, rows := o.Writer.NewEncoder(o.Schema, w), 0
	produce(func(b *batch.Batch) {
		rows += b.N
		o.must(encoder.Write(b))
	})
	summary, err := encoder.Close()
	summary.Rows = rows
	return summary, err
}

func (o *Output) compressed(w io.Writer, write func(io.Writer) (Summary, error)) (Summary, error) {
	packer, err := o.Codec.NewWriter(w)
	if err != nil {
		return Summary{}, err
	}
	summary, err := write(packer)
	if err != nil {
		return Summary{}, err
	}
	return summary, packer.Close()
}

func (o *Output) header(w io.Writer) (Summary, error) {
	headed, ok := o.Writer.(Headed)
	if !ok {
		return Summary{}, nil
	}
	return o.compressed(w, func(w io.Writer) (Summary, error) { return headed.WriteHeader(o.Schema, w) })
}

// Stream writes rows to w, in this process. Unless the Writer is a Joiner, they go out as they come.
func (o *Output) Stream(ctx context.Context, set *filesys.Set, w io.Writer, produce func(batch.Sink)) (Summary, error) {
	joiner, joins := o.Writer.(Joiner)
	all, err := o.header(w)
	if err != nil {
		return all, filesys.Named(o.Name, err)
	}
	spool, part := set.NewPrivateSpool(), w
	if joins {
		part = spool
	}
	more, err := o.encode(part, produce)
	all.Add(more)
	if joins && err == nil {
		more, err = joiner.Join(ctx, o.Schema, []filesys.File{spool.File(o.Name)}, all, w)
		all.Add(more)
	}
	return all, filesys.Named(o.Name, err)
}

// CanAppend reports whether the result is one file on a disk, of parts put end to end.
func (o *Output) CanAppend() bool {
	_, joins := o.Writer.(Joiner)
	_, local := o.Draft.Result.System.(filesys.Local)
	return local && !joins && !o.Unjoined && o.Keys == nil
}

// Append makes such a result in this process. It takes each part as soon as write has it, while later ones are being written.
func (o *Output) Append(ctx context.Context, write func(take func(Part))) (header Summary) {
	o.must(o.Draft.Result.Create(ctx, func(w io.Writer) (err error) {
		if header, err = o.header(w); err != nil {
			return err
		}
		write(func(part Part) {
			place := o.Draft.Scratch.Join(part.Name)
			file, err := place.File(ctx)
			o.must(err)
			o.must(Copy(stoppable{ctx, w}, file))
			o.must(place.System.Remove(ctx, place.Path))
		})
		return nil
	}))
	return header
}

// Join is the routine that makes the files of the result. Its tasks share them out.
type Join struct {
	To    *Output
	Files []joined
	All   Summary
}

type joined struct {
	Place filesys.Place
	Parts []string
}

// NewJoin plans the files that some parts make. All is their Summary.
func (o *Output) NewJoin(parts []Part, all Summary) (Join, error) {
	byFolder := map[string][]string{}
	for _, part := range parts {
		byFolder[part.Folder] = append(byFolder[part.Folder], part.Name)
	}
	join := Join{To: o, All: all}
	switch {
	case o.Keys == nil:
		join.Files = []joined{{o.Draft.Result, byFolder[""]}}
		return join, nil
	case len(byFolder) > maxFolders:
		return join, tooManyFolders()
	}
	for _, folder := range slices.Sorted(maps.Keys(byFolder)) {
		name := folder + "/" + PartName(0) + o.Draft.Tag + o.Suffix
		o.Draft.WillHold(name)
		join.Files = append(join.Files, joined{o.Draft.Result.Join(name), byFolder[folder]})
	}
	return join, nil
}

// Run implements plan.Routine.
func (k Join) Run(step plan.Step, out batch.Sink) {
	var done Part
	for i := step.Partition(); i < len(k.Files); i += step.Node().Partitions() {
		k.To.must(k.Files[i].Place.Create(step.Context(), func(w io.Writer) error {
			summary, err := k.join(step.Context(), k.Files[i].Parts, stoppable{step.Context(), w})
			done.Summary.Add(summary)
			return err
		}))
	}
	out(batch.New(batch.Of([]Part{done})))
}

func (k Join) join(ctx context.Context, names []string, w io.Writer) (Summary, error) {
	parts := make([]filesys.File, len(names))
	for i, name := range names {
		part, err := k.To.Draft.Scratch.Join(name).File(ctx)
		if err != nil {
			return Summary{}, err
		}
		parts[i] = part
	}
	if joiner, ok := k.To.Writer.(Joiner); ok {
		return joiner.Join(ctx, k.To.Schema, parts, k.All, w)
	}
	summary, err := k.To.header(w)
	for i := 0; i < len(parts) && err == nil; i++ {
		err = Copy(w, parts[i])
	}
	return summary, err
}

// Copy writes the bytes of a file to w.
func Copy(w io.Writer, f filesys.File) error {
	in, err := f.Stream(0)
	if err != nil {
		return err
	}
	defer in.Close()
	_, err = io.CopyBuffer(w, in, make([]byte, min(f.Size+1, 256<<10)))
	return err
}

// stoppable is a writer that fails once its job has been stopped.
type stoppable struct {
	ctx context.Context
	w   io.Writer
}

func (s stoppable) Write(p []byte) (int, error) {
	if err := s.ctx.Err(); err != nil {
		return 0, err
	}
	return s.w.Write(p)
}
