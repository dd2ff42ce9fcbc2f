//go:build integration

package main

import (
	"regexp"
	"testing"
	"time"
)

// The peers are left out, so that the test needs nothing from npm.
func TestEveryLoadRunsInMiniature(t *testing.T) {
	l, err := openLab(settings{
		only:   regexp.MustCompile(`^(Parlor|floor)$| `),
		rounds: 1, shrink: 500, warm: 30 * time.Millisecond, duration: 50 * time.Millisecond,
	})
	if err != nil {
		t.Fatal(err)
	}
	defer l.close()
	outcomes, err := l.runAll(t.Context(), allLoads)
	if err != nil {
		t.Fatal(err)
	}
	for _, o := range outcomes {
		for _, r := range o.rows {
			if o.values(o.trials[0].name, r.figure) == nil || r.against != "" && l.only.MatchString(r.against) && o.cells(r) == nil {
				t.Errorf("%s did not measure %s against %q", o.name, r.figure.name, r.against)
			}
		}
	}
}
