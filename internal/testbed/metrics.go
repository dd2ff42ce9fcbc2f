package testbed

import (
	"strconv"
	"strings"
	"testing"
)

// Metric gives the value of a metric, named with its labels, from a site that serves /metrics.
func (s Site) Metric(t testing.TB, name string) float64 {
	t.Helper()
	for line := range strings.Lines(s.Get(t, "/metrics")) {
		if text, found := strings.CutPrefix(line, name+" "); found {
			value, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
			Must(t, err)
			return value
		}
	}
	t.Fatalf("there is no metric %s", name)
	return 0
}
