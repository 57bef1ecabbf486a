// Package rdd is Apache Spark's RDD API for Go. It places rows in partitions by
// Spark 4.1's rules, with the exceptions that docs/from-spark.md lists, and runs on
// this machine's cores or on a Spark cluster.
//
//	sc, err := rdd.NewContext(rdd.Config{})
//	…
//	defer sc.Stop()
//	sc.TextFile("book.txt").FlatMap(strings.Fields).
//	Map(func(word string) (string, int) { return word, 1 }).
//	ReduceByKey(func(a, b int) int { return a + b }).
//	Show(10)
//
// # Rows and functions
//
// A row has one or more named, typed columns. For the keyed operators the key is
// the first column and the value is all the others, so a join of joins is
// (k, v, w, x) and never a nest of tuples. Any data can be a key.
//
// A function takes a row as one parameter for each column, as one Row, or as one
// struct. A struct's fields bind to columns by name, ignoring case, spaces and
// underscores; a `col:"name"` tag overrides. When no name matches and the counts
// are equal, they bind by position. A variadic function such as fmt.Println gets
// the row as one value. In the shell, parameters that are named for the columns take
// them by name. A compiled program says that with Using.
//
// A function returns one result for each column; a struct is one column, and a
// Row is a row of columns of type any. A last result of type error is not a
// column: it fails the job if it is not nil. In the shell, named results name the
// columns. A compiled program says that with Named.
//
// An int column also binds to a float64 parameter. A column of type any binds to
// every type, and is checked row by row. A missing value binds to a pointer as nil
// and to a string as ""; for any other type it fails the job.
//
// A zero value is deep-copied for each key or partition, so a slice or map is a
// safe zero. It converts as an untyped constant would. A zero of several columns
// is a Row.
//
// A function reads the variables that it captures when the job runs. One that
// writes them must run one partition at a time: the shell sees to that, and a
// compiled program says it with Serial. A function may not use a Context or an
// RDD, except in Foreach.
//
// # Optional arguments
//
// In the schematic signatures, n? is an optional partition count, p? is a count or
// a Partitioner, and o? is Asc or Desc, or Spark's true or false for ascending.
//
// # Failures
//
// An operator checks its arguments when it is written, and runs nothing until an
// action needs its rows. Either kind of failure is a panic with an *Error, which
// Try catches.
//
// Results never depend on timing: partitions merge in index order, a shuffle reads
// its inputs in index order, and the keys of an aggregated partition come in the
// order in which they first arrived.
package rdd
