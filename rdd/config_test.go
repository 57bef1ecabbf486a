package rdd_test

import (
	"strings"
	"testing"

	"github.com/gospark-shell/gospark/rdd"
)

func TestWrongConfig(t *testing.T) {
	for want, config := range map[string]rdd.Config{
		`master "yarn" is not local`:                              {Master: "yarn"},
		"from 1 to 4,096 threads":                                 {Master: "local[0]"},
		`memory "lots" is not a size`:                             {Memory: "lots"},
		`native mode "on" is not auto`:                            {Native: "on"},
		`spark.default.parallelism: "0" is not a partition count`: {Conf: map[string]string{"spark.default.parallelism": "0"}},
	} {
		if _, err := rdd.NewContext(config); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestDefaultParallelismGovernsOnlySomeShuffles(t *testing.T) {
	own := newContext(rdd.Config{Memory: "1.5 GiB", Conf: map[string]string{"spark.default.parallelism": "5"}})
	pairs := own.Range(0, 100, 1, 3).ZipWithIndex()
	for want, rdds := range map[int][]*rdd.RDD{
		5: {own.Range(0, 1, 1), pairs.GroupByKey(), pairs.Join(pairs), pairs.Intersection(pairs)},
		3: {pairs.Distinct(), pairs.SortByKey(), pairs.Subtract(pairs), pairs.SubtractByKey(pairs)},
	} {
		for _, r := range rdds {
			if got := r.GetNumPartitions(); got != want {
				t.Errorf("got %d partitions, want %d, for %s", got, want, r.ToDebugString())
			}
		}
	}
	own.Stop()
	if err := rdd.Try(func() { pairs.Count() }); err == nil || !strings.Contains(err.Error(), "stopped") {
		t.Errorf("got %v after Stop", err)
	}
}
