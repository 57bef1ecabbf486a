package main

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"
)

var (
	plannerSeed      = flag.Uint64("planner-seed", 1, "the seed of the planner's random pipelines")
	plannerQuestions = flag.Int("planner-questions", 120, "how many random pipelines the planner is tried on")
)

// plannerFiles returns a folder with the files that the planner's tests read.
func plannerFiles(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	if got := shell(t, dir, "", "-e", read(t, "testdata/planner/files.gos")); got.status != 0 {
		t.Fatal(got)
	}
	return dir
}

func planned(mode string, more ...string) []string {
	return append([]string{"--master", "local[2]", "--native", "off", "--conf", "gospark.planner=" + mode}, more...)
}

// randomQuestions writes a script of random pipelines, and returns its path and those lines.
func randomQuestions(t *testing.T, dir string, count int) (script string, questions []string) {
	t.Helper()
	g := &pipelines{Rand: rand.New(rand.NewPCG(*plannerSeed, 0))}
	for number := range count {
		questions = append(questions, g.question(number))
	}
	script = filepath.Join(dir, "questions.gos")
	write(t, script, pipelinePrelude+strings.Join(questions, "\n"))
	return script, questions
}

// sameAnswers compares two runs of the questions, line by line.
func sameAnswers(t *testing.T, questions []string, want, got outcome) {
	t.Helper()
	wanted, answers := strings.Split(want.stdout, "\n"), strings.Split(got.stdout, "\n")
	if want.status != 0 || got.status != 0 || len(wanted) != len(questions)+1 || len(answers) != len(wanted) {
		t.Fatal(want, got)
	}
	if failed := strings.Count(want.stdout, "fails"); failed == 0 || failed > len(questions) || strings.Contains(want.stdout, "fails true") {
		t.Errorf("some jobs should fail, most should not, and none by a fault of the engine's:\n%s", want.stdout)
	}
	for i, question := range questions {
		if answers[i] != wanted[i] {
			t.Errorf("%s\nas written: %s\nas planned: %s", question, wanted[i], answers[i])
		}
	}
}

// The planner changes no row, order, partition or failure, nor how often a function with an effect is called.
func TestPlannerChangesNothing(t *testing.T) {
	t.Parallel()
	dir := plannerFiles(t)
	script, questions := randomQuestions(t, dir, *plannerQuestions)
	want := shell(t, dir, "", planned("off", script)...)
	for _, flags := range [][]string{planned("always", script), planned("always", "--memory", "1", script)} {
		t.Run(fmt.Sprint(len(flags)), func(t *testing.T) { sameAnswers(t, questions, want, shell(t, dir, "", flags...)) })
	}
}
