// Package worker is the entry to the process that a cluster's executors run. Like
// package host, it is not part of the compatibility promise.
package worker

import "github.com/gospark-shell/gospark/rdd/internal/cluster"

// Flag is the first argument of such a process.
const Flag = cluster.WorkerFlag

// Run runs one task, with Spark on standard input and output. The program must
// have called host.InstallShipping.
func Run() { cluster.Work() }
