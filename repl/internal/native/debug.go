package native

import (
	"fmt"
	"os"

	"github.com/gospark-shell/gospark/repl/internal/native/translate"
)

func debug(err error, parts []*translate.Part) {
	if os.Getenv("GOSPARK_DEBUG") != "" {
		fmt.Fprintln(os.Stderr, "NATIVE", err)
		_ = os.WriteFile("/tmp/native/rejected.go", translate.Source(parts), 0o600)
	}
}
