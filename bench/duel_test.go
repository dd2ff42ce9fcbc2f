package main

import (
	"encoding/json"
	"os/exec"
	"strings"
	"testing"
)

func TestThePlayerBuildsWithTheExamplesRulesAndBlocksALine(t *testing.T) {
	l := &lab{dir: t.TempDir(), done: map[string]bool{}}
	player, err := l.buildPlayer(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), player)
	cmd.Stdin = strings.NewReader(`{"played": [5, 0, 5, 0, 5], "microseconds": 200000}`)
	output, err := cmd.Output()
	var answer struct{ Column int }
	if err != nil || json.Unmarshal(output, &answer) != nil || answer.Column != 5 {
		t.Errorf("it answered %s (%v)", output, err)
	}
}
