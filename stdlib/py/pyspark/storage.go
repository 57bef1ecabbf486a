package pyspark

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/gospark-shell/gospark/rdd"
	"github.com/gospark-shell/gospark/stdlib/py"
)

// level is a StorageLevel. The engine goes only by whether it has memory and disk.
type level struct {
	disk, memory, offHeap, deserialized bool
	copies                              int
}

var levelClass = new(py.Class)

func init() { levelClass.Define("pyspark.storagelevel.StorageLevel", levelMembers) }

func levelOf(v py.Value) level { return py.Must[level](v, levelClass) }

func (l level) String() string {
	var words []string
	for i, holds := range []bool{l.disk, l.memory, l.offHeap, l.deserialized, !l.deserialized} {
		if holds {
			words = append(words, []string{"Disk", "Memory", "OffHeap", "Deserialized", "Serialized"}[i])
		}
	}
	return fmt.Sprintf("%s %dx Replicated", strings.Join(words, " "), l.copies)
}

func levelMembers() py.Members {
	fields := func(self py.Value) py.Value {
		l := levelOf(self)
		return py.From(rdd.Row{l.disk, l.memory, l.offHeap, l.deserialized, l.copies})
	}
	members := py.Members{
		"__new__(cls, useDisk, useMemory, useOffHeap, deserialized, replication=1)": func(_, disk, memory, offHeap, deserialized, copies py.Value) py.Value {
			return levelClass.New(level{disk.Truth(), memory.Truth(), offHeap.Truth(), deserialized.Truth(), copies.Int()})
		},
		"__str__(self)":  func(self py.Value) py.Value { return py.Str(levelOf(self).String()) },
		"__repr__(self)": func(self py.Value) py.Value { return py.Str("StorageLevel" + fields(self).String()) },
		"__eq__(self, other)": func(self, other py.Value) py.Value {
			return py.Bool(other.Class() == levelClass && levelOf(self) == levelOf(other))
		},
	}
	for i, name := range strings.Fields("useDisk useMemory useOffHeap deserialized replication") {
		members[name] = func(self py.Value) py.Value { return fields(self).At(i) }
	}
	for name := range strings.FieldsSeq("NONE DISK_ONLY DISK_ONLY_2 DISK_ONLY_3 MEMORY_ONLY MEMORY_ONLY_2 MEMORY_AND_DISK MEMORY_AND_DISK_2 MEMORY_AND_DISK_DESER OFF_HEAP") {
		has := func(part string) bool { return strings.Contains(name, part) }
		l := level{has("DISK") || has("HEAP"), has("MEMORY") || has("HEAP"), has("HEAP"), has("DESER"), 1}
		if digit := int(name[len(name)-1] - '0'); digit <= 9 {
			l.copies = digit
		}
		members[name] = levelClass.New(l)
	}
	return members
}

// stored returns the engine's RDD that is cached, named and checkpointed for this one.
func (d *dataset) stored() *rdd.RDD { return d.on(d.typed()) }

func persist(self, given py.Value) py.Value {
	d, wanted := of(self), given.Or(levelClass.Value().Attr("MEMORY_ONLY"))
	if d.level.Given() && !py.Eq(d.level, wanted) {
		py.Raise(py.JobError, "the RDD is already stored as %s: unpersist it first", d.level)
	}
	switch l, r := levelOf(wanted), d.calling("persist").on(d.typed()); {
	case l.memory && l.disk:
		r.Persist(rdd.MemoryAndDisk)
	case l.memory:
		r.Persist(rdd.MemoryOnly)
	case l.disk:
		r.Persist(rdd.DiskOnly)
	}
	d.level = wanted
	return self
}

func storageMembers() py.Members {
	engine := func(self py.Value) engineRDD { return inner(of(self).stored()) }
	return py.Members{
		"persist(self, storageLevel=) RDD": persist,
		"cache(self) RDD":                  func(self py.Value) py.Value { return persist(self, py.Value{}) },
		"unpersist(self, blocking=False) RDD": func(self, _ py.Value) py.Value {
			of(self).level = py.Value{}
			of(self).stored().Unpersist()
			return self
		},
		"is_cached bool":                     func(self py.Value) py.Value { return py.Bool(of(self).level.Given()) },
		"getStorageLevel(self) StorageLevel": func(self py.Value) py.Value { return of(self).level.Or(levelClass.New(level{copies: 1})) },
		"checkpoint(self)": func(self py.Value) py.Value {
			d := of(self)
			d.calling("checkpoint").on(d.typed()).Checkpoint()
			d.checkpointed = true
			return py.None
		},
		"localCheckpoint(self)": func(self py.Value) py.Value {
			engine(self).LocalCheckpoint()
			of(self).truncated = true
			return py.None
		},
		"is_checkpointed bool":             func(self py.Value) py.Value { return py.Bool(of(self).checkpointed) },
		"isCheckpointed(self) bool":        func(self py.Value) py.Value { return py.Bool(engine(self).Outline().Checkpointed) },
		"isLocallyCheckpointed(self) bool": func(self py.Value) py.Value { return py.Bool(of(self).truncated) },
		"getCheckpointFile(self)": func(self py.Value) py.Value {
			if outline := engine(self).Outline(); outline.Checkpointed && outline.CheckpointFolder != "" {
				return py.Str(filepath.Join(outline.CheckpointFolder, fmt.Sprint("rdd-", outline.ID)))
			}
			return py.None
		},
		"setName(self, name) RDD":   func(self, name py.Value) py.Value { of(self).stored().SetName(name.Text()); return self },
		"name(self)":                func(self py.Value) py.Value { return py.From(engine(self).Outline().Name) },
		"id(self) int":              func(self py.Value) py.Value { return py.Int(engine(self).Outline().ID) },
		"__repr__(self)":            func(self py.Value) py.Value { return py.Str(engine(self).Outline().Text) },
		"toDebugString(self) bytes": func(self py.Value) py.Value { return py.Bytes(engine(self).DebugString()) },
		"context SparkContext":      func(self py.Value) py.Value { return of(self).self },
	}
}
