package cli

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"
	"github.com/rs/zerolog"

	"github.com/parlor/parlor/hub"
	"github.com/parlor/parlor/internal/testbed"
)

func TestFieldsWithNoFlagReachTheHub(t *testing.T) {
	logFile, err := os.Create(filepath.Join(t.TempDir(), "log"))
	testbed.Must(t, err)
	defer logFile.Close()
	log, registry := zerolog.New(logFile), prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector()) // as the default registry has
	var told atomic.Bool
	cfg := hub.Config{
		Games: catalog, Data: t.TempDir(), Log: &log, Metrics: registry, OnFailure: func(error) { told.Store(true) },
		Identify: func(*http.Request) (hub.Player, error) { return hub.Player{ID: "member-7"}, nil },
	}
	addr, metricsAddr, exitCode := testbed.FreeAddr(t), testbed.FreeAddr(t), make(chan int, 1)
	go func() {
		exitCode <- run(t.Context(), cfg, []string{"--addr", addr, "--metrics-addr", metricsAddr, "--redis="}, nil, io.Discard, io.Discard)
	}()
	site := testbed.Site{URL: "http://" + addr}
	testbed.Eventually(t, "it to start", func() bool { return site.Status("/readyz") == http.StatusOK })

	if id := site.Hello(t, "Ada").ID; !strings.HasSuffix(id, "member-7") {
		t.Errorf("the player is %s", id)
	}
	own := httptest.NewServer(promhttp.HandlerFor(registry, promhttp.HandlerOpts{}))
	defer own.Close()
	for _, url := range []string{own.URL, "http://" + metricsAddr} {
		if n := (testbed.Site{URL: url}).Metric(t, "parlor_connections"); n != 1 {
			t.Errorf("%s counts %v connections", url, n)
		}
	}
	testbed.Must(t, os.Rename(cfg.Data, filepath.Join(t.TempDir(), "moved")))
	testbed.Eventually(t, "OnFailure", told.Load)
	if code := <-exitCode; code != 1 {
		t.Errorf("it exits with %d", code)
	}
	wantInFile(t, logFile.Name(), "listening")
}

func TestARefusedSettingNamesItsFlagAndShowsNoSecret(t *testing.T) {
	for line, flag := range map[string]string{
		"--games dice,go":                       "--games",
		"--jwt-secret hunter2":                  "--jwt-secret",
		"--jwks-url ftp://a:hunter2@b":          "--jwks-url",
		"--jwks-url http://127.0.0.1:1/hunter2": "--jwt-audience",
		"--no-guests":                           "--no-guests",
		"--login-url /in":                       "--login-url",
		"--webhook-url ftp://a:hunter2@b":       "--webhook-url",
		"--webhook-url http://127.0.0.1:1/hunter2 --webhook-secret whsec_hunter2": "--webhook-secret",
		"--admin-token hunter2":          "--admin-token",
		"--redis redis://:hunter2@[oops": "--redis",
	} {
		var output strings.Builder
		exitCode := run(t.Context(), hub.Config{Games: catalog, Data: t.TempDir()}, strings.Fields("--addr 127.0.0.1:0 "+line), nil, &output, &output)
		if _, advice, _ := strings.Cut(output.String(), "(change "); exitCode != 1 || !strings.Contains(advice, flag) || strings.Contains(output.String(), "hunter2") {
			t.Errorf("%s exits %d: %s", line, exitCode, &output)
		}
	}
}

func TestTheImagesHealthCheckFindsAServerThatWasGivenAnAddress(t *testing.T) {
	wantInFile(t, testbed.Path("Dockerfile"), "ENV PARLOR_ADDR_FILE=")
	t.Setenv("PARLOR_ADDR_FILE", filepath.Join(t.TempDir(), "addr"))
	t.Setenv("PORT", "1")
	wantRun(t, "", []string{"health"}, 1, "no server has started")
	ctx, stop := context.WithCancel(t.Context())
	cfg, exitCode := hub.Config{Games: catalog}, make(chan int, 1)
	args := []string{"--addr", "127.0.0.1:0", "--data", t.TempDir()}
	go func() { exitCode <- run(ctx, cfg, args, nil, io.Discard, io.Discard) }()
	testbed.Eventually(t, "the check to pass", func() bool { return run(ctx, cfg, []string{"health"}, nil, io.Discard, io.Discard) == 0 })
	stop()
	<-exitCode
	wantRun(t, "", []string{"health"}, 1, "refused")
}

// Go lists the machine's addresses through netlink.
func TestTheSystemdUnitLetsTheServerFindItsAddressOnTheNetwork(t *testing.T) {
	unit, err := os.ReadFile(testbed.Path("deploy/parlor.service"))
	testbed.Must(t, err)
	if !regexp.MustCompile(`(?m)^RestrictAddressFamilies=[^~]*\bAF_NETLINK\b`).Match(unit) {
		t.Error("the unit does not allow AF_NETLINK")
	}
}
