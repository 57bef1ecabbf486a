package session

import (
	"go/types"
	"reflect"
	"slices"

	"github.com/gospark-shell/gospark/rdd"
)

// aggregates returns the functions of package rdd that a cell can call by their names alone.
func aggregates() map[string]any {
	return map[string]any{
		"Count": rdd.Count, "CountDistinct": rdd.CountDistinct, "Sum": rdd.Sum, "Mean": rdd.Mean, "Median": rdd.Median,
		"Quantile": rdd.Quantile, "Stdev": rdd.Stdev, "SampleStdev": rdd.SampleStdev, "Corr": rdd.Corr,
		"Min": rdd.Min, "Max": rdd.Max, "First": rdd.First, "Last": rdd.Last, "List": rdd.List,
		"RowNumber": rdd.RowNumber, "Rank": rdd.Rank, "Lag": rdd.Lag, "Lead": rdd.Lead, "Share": rdd.Share, "On": rdd.On,
		"Cols": rdd.Cols, "Except": rdd.Except, "Mode": rdd.Mode, "AsOf": rdd.AsOf,
	}
}

// IsPreloaded reports whether a member of package rdd needs no "rdd." in a cell.
func IsPreloaded(name string) bool {
	return slices.Contains([]string{"Row", "Asc", "Desc"}, name) || aggregates()[name] != nil
}

// preloadAggregates declares each as a variable, which a user's own declaration replaces.
func (s *Session) preloadAggregates(members *types.Scope) {
	for name, f := range aggregates() {
		d := s.scope.Preload(name, types.NewVar(0, nil, name, members.Lookup(name).Type()))
		d.Storage = reflect.New(reflect.TypeOf(f))
		d.Storage.Elem().Set(reflect.ValueOf(f))
	}
}
