package withc

// static int calls;
// static int next(void) { return ++calls; }
import "C"

import _ "embed"

//go:embed name.txt
var Name string

func Next(int) int { return int(C.next()) }
