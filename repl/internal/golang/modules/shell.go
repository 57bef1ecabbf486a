package modules

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"sync"

	"golang.org/x/mod/module"
	"golang.org/x/mod/semver"

	"github.com/gospark-shell/gospark/repl/internal/golang/modules/source"
	"github.com/gospark-shell/gospark/repl/internal/golang/plugins"
)

// A process has one copy of each package. So where the shell links a module too, a plugin must
// have the same version of it, compiled from files of the same names.

const ownModule = "github.com/gospark-shell/gospark"

// linked has the versions of the modules that the shell links.
var linked = sync.OnceValue(func() map[string]string {
	versions := map[string]string{}
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, m := range info.Deps {
			versions[m.Path] = m.Version
		}
	}
	delete(versions, ownModule) // of a program that embeds the shell
	return versions
})

// ownIdentity differs from one build of the shell to the next.
func ownIdentity() string {
	self, _ := os.Executable()
	if runtime.GOOS == "linux" {
		self = "/proc/self/exe" // which holds after an upgrade
	}
	info, err := os.Stat(self)
	if err != nil {
		return fmt.Sprint(os.Getpid())
	}
	return fmt.Sprint(info.Size(), info.ModTime().UnixNano())
}

func isShared(p *source.Package) bool {
	return p.Module == nil || p.Module.Path == ownModule || linked()[p.Module.Path] != ""
}

// compare returns the order of a module's version to the shell's, or a clash if the shell cannot use its own in its place.
func compare(m *source.Module) (int, error) {
	ours, theirs := linked()[m.Path], m.Version
	switch {
	case ours == "":
		return 0, nil
	case m.Version == "" || m.Replace != nil && (m.Replace.Path != m.Path || m.Replace.Version != ours):
		theirs = "the one in " + cmp.Or(m.Dir, "vendor")
		return 0, &Error{Message: fmt.Sprintf("the shell has %s %s, and cannot also load %s", m.Path, ours, theirs),
			Hint: "Start the shell in a folder whose go.mod does not replace that module, or build the shell with the same replace."}
	case m.Replace == nil && semver.Compare(theirs, ours) > 0:
		return 0, &Error{Message: fmt.Sprintf("this needs %s %s, but the shell has %s, and can load no second version", m.Path, theirs, ours),
			Hint: fmt.Sprintf("Use an older version of what needs it, or run go get %s@%s in the shell's source and install the shell again.", m.Path, theirs)}
	case m.Replace != nil:
		return 0, nil
	}
	return semver.Compare(theirs, ours), nil
}

// fileOf returns the name that the compiler recorded for the source of a function.
func fileOf(f any) string {
	code := runtime.FuncForPC(reflect.ValueOf(f).Pointer())
	file, _ := code.FileLine(code.Entry())
	return file
}

// folderInShell returns the name that the compiler recorded for the folder of a module that the shell links.
func folderInShell(m *source.Module) string {
	if m.Path == ownModule {
		folder, _, _ := strings.Cut(fileOf(plugins.Flags), "/repl/internal/")
		return folder
	}
	cache, _, _ := strings.Cut(fileOf(semver.Compare), "golang.org/x/mod@")
	if cache == "" { // by -trimpath
		return m.Path + "@" + m.Version
	}
	path, _ := module.EscapePath(m.Path) // the go command has checked both
	version, _ := module.EscapeVersion(m.Version)
	return cache + path + "@" + version
}

// sameNames returns the flags that have the compiler name the files of shared packages as it did for
// the shell, though the module cache is now elsewhere.
func sameNames(packages []*source.Package) (flags []string) {
	others := ""
	for _, flag := range plugins.Flags() {
		if value, ok := strings.CutPrefix(flag, "-gcflags=all="); ok {
			others = value + " "
		}
	}
	for _, p := range packages {
		if !p.Shared || p.Standard || p.Linked != p.ImportPath {
			continue
		}
		here, there := folderOf(p), folderInShell(p.Module)
		if trimmed := slices.Contains(plugins.Flags(), "-trimpath=true"); trimmed && p.Module.Path == ownModule || !trimmed && here != there {
			flags = append(flags, fmt.Sprintf("-gcflags=%s=%s'-trimpath=%s=>%s'", p.ImportPath, others, here, there))
		}
	}
	return flags
}

// folderOf returns that of a package's module, even if it is vendored.
func folderOf(p *source.Package) string {
	return strings.TrimSuffix(p.Dir, filepath.FromSlash(strings.TrimPrefix(p.ImportPath, p.Module.Path)))
}
