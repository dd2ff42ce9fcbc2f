package testbed

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
)

// Process is a running program. It is killed when the test ends, and the end
// of its output is logged if the test has failed.
type Process struct {
	t      testing.TB
	cmd    *exec.Cmd
	output string
	exited chan struct{}
}

// Start runs a program. Words of the form NAME=value before its name are set
// in its environment, from which Parlor's own variables are left out.
func Start(t testing.TB, command ...string) *Process {
	t.Helper()
	output, err := os.Create(filepath.Join(t.TempDir(), "output"))
	Must(t, err)
	defer output.Close()

	name := slices.IndexFunc(command, func(word string) bool { return !strings.Contains(word, "=") })
	cmd := exec.Command(command[name], command[name+1:]...)
	// With the race detector a program would otherwise sleep for a second as it exits.
	cmd.Env = append(slices.DeleteFunc(os.Environ(), configuresParlor), "GORACE=atexit_sleep_ms=0")
	// No test needs the machine's certificates, and reading them with the race detector can outlast a call to Redis.
	cmd.Env = append(cmd.Env, "SSL_CERT_FILE="+os.DevNull, "SSL_CERT_DIR="+t.TempDir())
	cmd.Env = append(cmd.Env, command[:name]...)
	cmd.Stdout, cmd.Stderr = output, output
	cmd.SysProcAttr = dieWithParent()

	p := &Process{t: t, cmd: cmd, output: output.Name(), exited: make(chan struct{})}
	started := make(chan error, 1)
	go func() {
		// The program dies with the thread that starts it, so no thinker may take that thread and end it.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		defer close(p.exited)
		started <- cmd.Start()
		_ = cmd.Wait() // ExitCode reports it.
	}()
	if err := <-started; err != nil {
		t.Fatalf("%v; `make tools` installs what the tests need", err)
	}
	t.Cleanup(p.end)
	return p
}

func configuresParlor(variable string) bool {
	name, _, _ := strings.Cut(variable, "=")
	return strings.HasPrefix(name, "PARLOR_") || name == "PORT" || name == "REDIS_URL" || name == "STATE_DIRECTORY"
}

func (p *Process) end() {
	p.Kill()
	output := p.Output()
	for _, sign := range []string{"WARNING: DATA RACE", "\npanic: ", "\nfatal error: "} {
		if at := strings.Index(output, sign); at >= 0 {
			p.t.Errorf("%s broke:\n%.6000s", p.cmd, output[at:])
			return
		}
	}
	if p.t.Failed() {
		p.t.Logf("%s\n%s", p.cmd, output[max(0, len(output)-1500):])
	}
}

// PID is the process's id.
func (p *Process) PID() int { return p.cmd.Process.Pid }

// Signal sends a signal, unless the process has exited.
func (p *Process) Signal(signal syscall.Signal) { _ = p.cmd.Process.Signal(signal) }

// Kill is kill -9, and returns once the process is gone.
func (p *Process) Kill() {
	p.Signal(syscall.SIGKILL)
	<-p.exited
}

// Stop sends SIGTERM and gives the exit code.
func (p *Process) Stop() int {
	p.t.Helper()
	p.Signal(syscall.SIGTERM)
	return p.ExitCode()
}

// Freeze suspends the process. Its sockets stay open and go silent. It returns
// once every thread has stopped, which is later than the signal is sent.
func (p *Process) Freeze() {
	p.t.Helper()
	p.Signal(syscall.SIGSTOP)
	Eventually(p.t, "the process to stop", func() bool {
		stopped, err := syscall.Wait4(p.PID(), nil, syscall.WUNTRACED|syscall.WNOHANG, nil)
		return stopped == p.PID() || err != nil
	})
}

// Thaw lets a frozen process go on.
func (p *Process) Thaw() { p.Signal(syscall.SIGCONT) }

// Exited reports whether the process has ended.
func (p *Process) Exited() bool {
	select {
	case <-p.exited:
		return true
	default:
		return false
	}
}

// ExitCode waits for the process to end by itself.
func (p *Process) ExitCode() int {
	p.t.Helper()
	select {
	case <-p.exited:
	case <-time.After(Patience):
		p.t.Fatalf("%s is still running", p.cmd)
	}
	return p.cmd.ProcessState.ExitCode()
}

// Output is all that the process has printed so far.
func (p *Process) Output() string {
	p.t.Helper()
	output, err := os.ReadFile(p.output)
	Must(p.t, err)
	return string(output)
}

func (p *Process) awaitUp(answers func() bool) {
	p.t.Helper()
	// A node may first have to migrate a large store.
	Within(p.t, 6*Patience, p.cmd.String()+" to answer", func() bool { return p.Exited() || answers() })
	if p.Exited() {
		p.t.Fatalf("%s exited as it started", p.cmd)
	}
}
