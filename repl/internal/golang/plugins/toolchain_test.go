package plugins

import (
	"strings"
	"testing"
)

// The slice makes the compiler report to bisect, and the array then fails the build.
const reportedAndRejected = `package main

func First(n int) int {
	s := make([]int, n)
	return s[0]
}

func Huge(a [1 << 31]byte) byte { return a[0] }
`

func TestFailedBuildSaysOnlyWhy(t *testing.T) {
	tools, err := findToolchain()
	if err != nil {
		t.Skip(err)
	}
	_, err = tools.build(t.Context(), t.TempDir(), []byte(reportedAndRejected))
	if err == nil || !strings.Contains(err.Error(), "too large") || strings.Contains(err.Error(), "DISABLED") {
		t.Error(err)
	}
}
