package modules

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path"
	"strings"

	"golang.org/x/mod/module"

	"github.com/gospark-shell/gospark/repl/internal/golang/modules/source"
	"github.com/gospark-shell/gospark/repl/internal/golang/plugins"
)

// Get downloads the module that has a path, which may end in @ and a version, and lets cells import
// its packages. It returns the module and the version that it took.
func (m *Importer) Get(ctx context.Context, argument string) (string, error) {
	wanted, query, _ := strings.Cut(strings.TrimPrefix(argument, "https://"), "@")
	if strings.HasPrefix(wanted, ".") || strings.HasPrefix(wanted, "/") {
		return "", &Error{Message: ":get takes the path of a module, and " + wanted + " is a folder",
			Hint: "To import your own packages, start the shell in their module. :load " + wanted + " runs their source."}
	}
	if first, _, _ := strings.Cut(wanted, "/"); module.CheckImportPath(wanted) != nil || !strings.Contains(first, ".") {
		return "", &Error{Message: wanted + " is not the path of a module", Hint: "One looks like github.com/samber/lo. A standard package needs only an import."}
	}
	found, err := m.moduleOf(ctx, wanted, cmp.Or(query, "latest"))
	if err != nil {
		return "", explain(err)
	}
	m.required[found.Path] = found.Version
	return found.Path + "@" + found.Version, nil
}

// moduleOf tries a path, and then each shorter one, since it may be that of a package.
func (m *Importer) moduleOf(ctx context.Context, wanted, query string) (found source.Module, err error) {
	var first error
	for candidate := wanted; candidate != "."; candidate = path.Dir(candidate) {
		if ours := linked()[candidate]; ours != "" {
			return m.shellsVersion(ctx, candidate, query)
		}
		found, err = m.download(ctx, candidate, query)
		refusal, refused := errors.AsType[*Error](err)
		if !refused {
			return found, err
		}
		if versions := m.versions(ctx, candidate); versions != "" {
			refusal.Hint = "Its newest versions are " + versions + "."
			return found, refusal
		}
		if first = cmp.Or(first, err); strings.Count(candidate, "/") <= 1 && strings.HasPrefix(candidate, "github.com/") {
			break
		}
	}
	return found, first
}

// shellsVersion is download for a module that the shell links.
func (m *Importer) shellsVersion(ctx context.Context, path, query string) (source.Module, error) {
	ours := linked()[path]
	if query != "latest" && query != ours {
		asked, err := m.download(ctx, path, query)
		if err == nil {
			_, err = compare(&asked)
		}
		if err != nil {
			return asked, err
		}
		m.note(fmt.Sprintf("using %s %s and not %s, since the shell has that built in", path, ours, asked.Version))
	}
	return m.download(ctx, path, ours)
}

func (m *Importer) download(ctx context.Context, path, query string) (source.Module, error) {
	var found struct {
		source.Module
		Error string
	}
	out, err := m.goCommand(ctx, os.TempDir(), []string{"GOWORK=off"}, "mod", "download", "-json", path+"@"+query)
	if failed, ok := errors.AsType[*plugins.Failed](err); json.Unmarshal([]byte(out), &found) != nil && ok {
		found.Error = failed.Messages
	}
	if found.Error != "" && ctx.Err() == nil {
		err = &Error{Message: "cannot get " + goWords(found.Error), Hint: "Check the path and the version, and GOPROXY if you have set it."}
	}
	return found.Module, err
}

// versions lists the last few of a module, or returns "".
func (m *Importer) versions(ctx context.Context, path string) string {
	const most = 5
	out, _ := m.goCommand(ctx, os.TempDir(), []string{"GOWORK=off"}, "list", "-m", "-versions", "-f", `{{join .Versions " "}}`, path)
	all := strings.Fields(out)
	return strings.Join(all[max(0, len(all)-most):], ", ")
}
