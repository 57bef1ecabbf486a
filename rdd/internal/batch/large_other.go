//go:build !linux

package batch

func adviseHugePages([]byte) {}
