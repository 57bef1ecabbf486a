//go:build ignore

package plain

var mark = "?"
