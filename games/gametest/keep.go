package gametest

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/engine"
)

// keptSteps is how many steps a kept match spells out. Any more follow from its seed.
const keptSteps = 1000

// keptCarried comes before what a kept match started with, if anything was carried over to it.
const keptCarried = "carried "

var (
	keptHead = regexp.MustCompile(`^\s*seed (\d{1,18}), (\d{1,4}) seats, options `)
	keptStep = regexp.MustCompile(`^\s*(?:(\d+):|(undo|forfeit|timeout)\[(\d+(?: \d+)*)\]|(draw|elapsed)\b)`)
)

// Replay makes a test of a match in which [Run] found a fault, from the line that the failure prints:
//
//	gametest.Replay(t, game, `seed 7, 2 seats, options {"size":3} 0:2 1:0 forfeit[0]`)
//
// It deals the same match, takes these steps whatever others the rules now offer, and plays on at random
// to the end, with all the checks of Run. It also fails if the rules no longer allow one of the steps.
func Replay(t *testing.T, game *games.Game, match string) {
	t.Helper()
	if err := checkKeptMatch(t, game, match); err != nil {
		t.Fatal(err)
	}
}

func checkKeptMatch(t *testing.T, defined *games.Game, match string) error {
	game := engine.Of(defined)
	tr, err := readTrial(game, match)
	if err != nil {
		return fmt.Errorf("%s: cannot replay this match: %w", game.Info().ID, err)
	}
	// The secrets to swap in are those of the matches that came before it.
	var before room
	for seed := tr.seed - tr.seed%matches; seed < tr.seed; seed++ {
		_ = newTrial(game, tr.deal.Options, tr.seats(), seed, tr.known).runIn(t, &before) // a fault there is for Run to report
	}
	if err := tr.run(t); err != nil {
		return fmt.Errorf("%s: %w\n%v", game.Info().ID, err, tr)
	}
	return nil
}

// asTest gives the call of [Replay] for this trial.
func (tr *trial) asTest() string {
	options, _ := json.Marshal(tr.deal.Options) // they are strings, ints and bools
	words := []string{fmt.Sprintf("seed %d, %d seats, options %s", tr.seed, tr.seats(), options)}
	if carried, _ := json.Marshal(tr.deal.Carried); string(carried) != "{}" {
		words = append(words, keptCarried+string(carried))
	}
	for _, s := range tr.steps[:min(len(tr.steps), keptSteps)] {
		words = append(words, s.text)
	}
	// A backquote can only be in a JSON string, where it has another spelling.
	return "gametest.Replay(t, game, `" + strings.ReplaceAll(strings.Join(words, " "), "`", `\u0060`) + "`)"
}

func readTrial(game *engine.Game, text string) (*trial, error) {
	head := keptHead.FindStringSubmatch(text)
	if head == nil {
		return nil, errors.New(`it must begin as in "seed 7, 2 seats, options {}"`)
	}
	seed, _ := strconv.ParseUint(head[1], 10, 64)
	seats, _ := strconv.Atoi(head[2])
	var options games.Options
	text, err := readJSON(text[len(head[0]):], &options)
	variant, refusal := game.Variant(options)
	if err := cmp.Or(err, refusal); err != nil {
		return nil, fmt.Errorf("in its options: %w", err)
	}
	if !slices.Contains(variant.Seats, seats) {
		return nil, fmt.Errorf("its options allow %v seats, not %d", variant.Seats, seats)
	}
	tr := newTrial(game, variant.Options, seats, seed, newSecrets())
	if carried, found := strings.CutPrefix(strings.TrimSpace(text), keptCarried); found {
		if text, err = readJSON(carried, &tr.deal.Carried); err != nil {
			return nil, fmt.Errorf("in what was carried: %w", err)
		}
	}
	for strings.TrimSpace(text) != "" {
		next, rest, err := readStep(text)
		if err != nil {
			return nil, fmt.Errorf("at %.20q: %w", strings.TrimSpace(text), err)
		}
		tr.script, text = append(tr.script, next), rest
	}
	return tr, nil
}

func readStep(text string) (s step, rest string, err error) {
	found := keptStep.FindStringSubmatch(text)
	if found == nil {
		return s, "", errors.New("a step is seat:move, undo[seat], forfeit[seat], timeout[seats], elapsed or draw")
	}
	var seats []int
	for digits := range strings.FieldsSeq(found[1] + found[3]) {
		seat, _ := strconv.Atoi(digits)
		seats = append(seats, seat)
	}
	rest = text[len(found[0]):]
	switch {
	case found[1] != "":
		var move json.RawMessage
		rest, err = readJSON(rest, &move)
		return moveStep(seats[0], move), rest, err
	case found[2] == "undo":
		return undoStep(seats[0]), rest, nil
	case found[2] == "forfeit":
		return forfeitStep(seats[0]), rest, nil
	case found[2] == "timeout":
		return timeoutStep(seats), rest, nil
	case found[4] == "elapsed":
		return elapseStep(), rest, nil
	}
	return drawStep(), rest, nil
}

func readJSON(text string, value any) (rest string, err error) {
	decoder := json.NewDecoder(strings.NewReader(text))
	err = decoder.Decode(value)
	return text[decoder.InputOffset():], err
}
