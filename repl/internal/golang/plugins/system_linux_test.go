package plugins

import (
	"context"
	"os"
	"syscall"
	"testing"
	"time"
)

func TestABuildYieldsWhenItsShellLeaves(t *testing.T) {
	c, done := new(Cache), make(chan struct{})
	ctx, stop := context.WithCancel(t.Context())
	defer func() { stop(); <-done }()
	go func() {
		defer close(done)
		_, _ = (&toolchain{"sleep", nil, &c.running}).run(ctx, Command{Args: []string{"60"}})
	}()
	for {
		for process := range c.running.Range {
			c.Leave()
			// The system call gives 20 less the niceness.
			if priority, err := syscall.Getpriority(syscall.PRIO_PROCESS, process.(*os.Process).Pid); priority != 1 || err != nil {
				t.Errorf("its niceness is %d, %v", 20-priority, err)
			}
			return
		}
		select {
		case <-done:
			t.Fatal("the command was never listed")
		case <-time.After(time.Millisecond):
		}
	}
}
