package delta

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"sync"

	"github.com/gospark-shell/gospark/rdd/internal/batch"
	"github.com/gospark-shell/gospark/rdd/internal/filesys"
	"github.com/gospark-shell/gospark/rdd/internal/format"
	"github.com/gospark-shell/gospark/rdd/internal/format/parquet"
)

const logFolder = "_delta_log"

// action is a line of a commit, or a row of a checkpoint. One of its fields is set.
type action struct {
	Add, Remove *dataFile
	MetaData    *metaData
	Protocol    *protocol
}

type dataFile struct {
	Path            string
	PartitionValues map[string]string
	DeletionVector  *struct{}
}

type metaData struct {
	SchemaString     string
	PartitionColumns []string
	Configuration    map[string]string
}

type protocol struct {
	MinReaderVersion int
	ReaderFeatures   []string
}

// snapshot is the current version of a table.
type snapshot struct {
	files map[string]*dataFile // by their paths within the table
	metaData
	protocol
}

// logFiles is the files of a log, by version.
type logFiles struct {
	commits     map[int]filesys.File
	checkpoints map[checkpoint][]filesys.File
	latest      int
}

type checkpoint struct{ version, parts int }

var logName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(\d{20})\.(json|checkpoint(?:\.\d{10}\.(\d{10}))?\.parquet|checkpoint\..*)$`)
})

func listLog(in *format.Input, table filesys.Place) (logFiles, error) {
	log := logFiles{commits: map[int]filesys.File{}, checkpoints: map[checkpoint][]filesys.File{}, latest: -1}
	err := table.System.Walk(in.Context, table.Join(logFolder).Path, func(f filesys.File, within string) error {
		name := logName().FindStringSubmatch(within)
		if name == nil {
			return nil
		}
		version, _ := strconv.Atoi(name[1])
		parts, _ := strconv.Atoi(name[3])
		switch log.latest = max(log.latest, version); {
		case name[2] == "json":
			log.commits[version] = f.In(in.Context)
		case name[2] == "checkpoint.parquet" || parts > 0: // the others are of a form that its protocol will refuse
			key := checkpoint{version, max(parts, 1)}
			log.checkpoints[key] = append(log.checkpoints[key], f.In(in.Context))
		}
		return nil
	})
	return log, err
}

// steps returns the files that lead to the latest version: the last whole checkpoint, and the commits after it.
func (l logFiles) steps() (parts, commits []filesys.File, err error) {
	from := -1
	for c, files := range l.checkpoints {
		if len(files) == c.parts && c.version > from {
			from, parts = c.version, files
		}
	}
	for version := from + 1; version <= max(l.latest, 0); version++ {
		commit, ok := l.commits[version]
		if !ok {
			return nil, nil, fmt.Errorf("its log lacks version %d, and has no later checkpoint of the classic form", version)
		}
		commits = append(commits, commit)
	}
	return parts, commits, nil
}

// readSnapshot replays a table's log.
func readSnapshot(in *format.Input, table filesys.Place) (*snapshot, error) {
	log, err := listLog(in, table)
	if err != nil {
		return nil, err
	}
	parts, commits, err := log.steps()
	if err != nil {
		return nil, err
	}
	saved, err := format.ScanAll(parts, in.AtOnce(), func(f filesys.File) ([]action, error) { return readCheckpoint(in, f) })
	if err != nil {
		return nil, err
	}
	later, err := format.ScanAll(commits, in.AtOnce(), readCommit)
	if err != nil {
		return nil, err
	}
	s := &snapshot{files: map[string]*dataFile{}}
	for _, actions := range slices.Concat(saved, later) {
		s.apply(actions)
	}
	return s, s.checkUnderstood()
}

// apply takes the removals first, since a commit may replace a file by itself with a deletion vector.
func (s *snapshot) apply(actions []action) {
	for _, a := range actions {
		if a.Remove != nil {
			delete(s.files, a.Remove.unescaped())
		}
	}
	for _, a := range actions {
		switch {
		case a.Add != nil:
			s.files[a.Add.unescaped()] = a.Add
		case a.MetaData != nil:
			s.metaData = *a.MetaData
		case a.Protocol != nil:
			s.protocol = *a.Protocol
		}
	}
}

// unescaped returns the file's path, which the log spells as in a URL.
func (f *dataFile) unescaped() string {
	path, err := url.PathUnescape(f.Path)
	if err != nil {
		return f.Path
	}
	return path
}

// checkUnderstood refuses a table whose files are not simply its rows.
func (s *snapshot) checkUnderstood() error {
	unread := func(what string) error {
		return fmt.Errorf("it uses %s, which is not read: export the table as plain Parquet", what)
	}
	known := []string{"columnMapping", "deletionVectors", "timestampNtz", "typeWidening", "typeWidening-preview", "vacuumProtocolCheck"}
	unknown := slices.IndexFunc(s.ReaderFeatures, func(feature string) bool { return !slices.Contains(known, feature) })
	switch {
	case s.SchemaString == "":
		return errors.New("its log does not describe its columns")
	case s.MinReaderVersion > 3:
		return unread(fmt.Sprint("version ", s.MinReaderVersion, " of the protocol"))
	case unknown >= 0:
		return unread("the feature " + strconv.Quote(s.ReaderFeatures[unknown]))
	case cmp.Or(s.Configuration["delta.columnMapping.mode"], "none") != "none":
		return unread("column mapping")
	case slices.ContainsFunc(slices.Collect(maps.Values(s.files)), func(f *dataFile) bool { return f.DeletionVector != nil }):
		return errors.New("it uses deletion vectors, which are not read: apply them with REORG TABLE … APPLY (PURGE), or export the table as plain Parquet")
	}
	return nil
}

func readCommit(f filesys.File) (actions []action, err error) {
	var text bytes.Buffer
	if err := format.Copy(&text, f); err != nil {
		return nil, err
	}
	for lines := json.NewDecoder(&text); ; {
		var a action
		if err := lines.Decode(&a); errors.Is(err, io.EOF) {
			return actions, nil
		} else if err != nil {
			return nil, fmt.Errorf("%s is damaged: %w", f.Name, err)
		}
		actions = append(actions, a)
	}
}

// readCheckpoint leaves out the removals, which only say what may be vacuumed.
func readCheckpoint(in *format.Input, f filesys.File) (actions []action, err error) {
	rows, err := parquet.Open(&format.Input{Context: in.Context, Listing: filesys.Listing{Files: []filesys.File{f}}, Paths: f.Name, Set: in.Set})
	if err != nil {
		return nil, err
	}
	names := rows.Schema().Names()
	need := make([]bool, len(names))
	for c, name := range names {
		need[c] = name == "add" || name == "metaData" || name == "protocol"
	}
	var found []map[string]any
	for p := 0; p < rows.Partitions() && err == nil; p++ {
		err = rows.Read(in.Context, p, format.Scan{Need: need}, func(b *batch.Batch) {
			for c, col := range b.Cols {
				for i := 0; need[c] && i < b.N; i++ {
					if fields, ok := col.Value(i).(map[string]any); ok {
						delete(fields, "stats_parsed") // they are large, and may hold a NaN, which JSON lacks
						delete(fields, "partitionValues_parsed")
						found = append(found, map[string]any{names[c]: fields})
					}
				}
			}
		})
	}
	if err != nil {
		return nil, err
	}
	text, err := json.Marshal(found)
	if err == nil {
		err = json.Unmarshal(text, &actions)
	}
	return actions, filesys.Named(f.Name, err)
}
