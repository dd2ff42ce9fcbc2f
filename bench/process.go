package main

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"syscall"
	"time"
)

const startWithin = 30 * time.Second

// web uses no proxy, so it reaches only the servers started here.
var web = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 64}, Timeout: 20 * time.Second}

// A process is a running server.
type process struct {
	cmd     *exec.Cmd
	exited  chan struct{}
	addr    string
	startup time.Duration
}

// spawn starts a program that is to listen on addr, and waits until it is ready.
func spawn(ctx context.Context, output *os.File, addr string, ready func(addr string) bool, argv ...string) (*process, error) {
	p := &process{cmd: exec.Command(argv[0], argv[1:]...), exited: make(chan struct{}), addr: addr}
	// Nothing else is inherited: REDIS_URL would aim the load at someone's real Redis.
	p.cmd.Env = []string{"NODE_ENV=production", "PATH=" + os.Getenv("PATH")}
	p.cmd.Stdout, p.cmd.Stderr = output, output
	p.cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	began := time.Now()
	if err := p.cmd.Start(); err != nil {
		return nil, err
	}
	go func() {
		_ = p.cmd.Wait()
		close(p.exited)
	}()
	ctx, cancel := context.WithTimeout(ctx, startWithin)
	defer cancel()
	for !ready(addr) {
		select {
		case <-time.After(time.Millisecond):
		case <-p.exited:
			return nil, fmt.Errorf("%s ended with %v", argv[0], p.cmd.ProcessState)
		case <-ctx.Done():
			p.kill()
			return nil, fmt.Errorf("waiting for %s: %w", argv[0], ctx.Err())
		}
	}
	p.startup = time.Since(began)
	return p, nil
}

func (p *process) kill() {
	_ = p.cmd.Process.Kill()
	<-p.exited
}

func freeAddr() (addr, port string, err error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", "", err
	}
	defer listener.Close()
	addr = listener.Addr().String()
	_, port, err = net.SplitHostPort(addr)
	return addr, port, err
}

func listening(addr string) bool {
	conn, err := net.Dial("tcp", addr)
	return err == nil && conn.Close() == nil
}

func answersReadyz(addr string) bool {
	res, err := web.Get("http://" + addr + "/readyz")
	return err == nil && res.Body.Close() == nil && res.StatusCode == http.StatusOK
}
