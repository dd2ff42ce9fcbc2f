package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// A lab has the programs and the scratch space for one invocation. It builds or installs each when first needed.
type lab struct {
	settings
	dir  string
	done map[string]bool // the steps of preparation
}

func openLab(s settings) (*lab, error) {
	if _, err := os.Stat("peers/package.json"); err != nil {
		return nil, errors.New("run it from the repository's bench directory, or with make bench")
	}
	// Not the temporary directory: that is often in memory, where a sync costs nothing.
	cache, err := os.UserCacheDir()
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(cache, 0o700); err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp(cache, "parlor-bench-")
	return &lab{settings: s, dir: dir, done: map[string]bool{}}, err
}

func (l *lab) close() { os.RemoveAll(l.dir) }

// sized shrinks a count as -shrink asks.
func (l *lab) sized(n int) int { return max(1, n/l.shrink) }

func (l *lab) once(step string, do func() error) error {
	if l.done[step] {
		return nil
	}
	log.Print(step)
	if err := do(); err != nil {
		return fmt.Errorf("%s: %w", step, err)
	}
	l.done[step] = true
	return nil
}

// build compiles a Go program as the Dockerfile does, without cgo, and returns its path.
func (l *lab) build(ctx context.Context, pkg string) (string, error) {
	binary := filepath.Join(l.dir, filepath.Base(pkg))
	return binary, l.once("building "+pkg, func() error {
		cmd := exec.CommandContext(ctx, "go", "build", "-o", binary, pkg)
		cmd.Env, cmd.Stderr = append(os.Environ(), "CGO_ENABLED=0"), os.Stderr
		return cmd.Run()
	})
}

func (l *lab) parlorBinary(ctx context.Context) (string, error) {
	if l.parlor != "" {
		return l.parlor, nil
	}
	return l.build(ctx, "../cmd/parlor")
}

func (l *lab) installPeers(ctx context.Context) error {
	return l.once("installing the peers from npm", func() error {
		cmd := exec.CommandContext(ctx, "npm", strings.Fields("install --ignore-scripts --no-audit --no-fund --loglevel=error")...)
		cmd.Dir, cmd.Stderr = "peers", os.Stderr
		return cmd.Run()
	})
}
