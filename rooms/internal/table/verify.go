package table

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/protocol"
)

// ErrUnreadable means that a record could not be checked, as opposed to being false.
var ErrUnreadable = errors.New("cannot read the record")

// Verify replays a record, which is UTF-8 JSON, with one of the games. It gives
// a short account of the match, or the first thing that differs from the replay.
func Verify(data []byte, catalog []*games.Game) (account string, err error) {
	defer Recover(&err)
	r, game, err := readRecord(data, catalog)
	if err != nil {
		return "", err
	}
	if want := r.Seed.commit(); !strings.EqualFold(r.Commit, want) {
		return "", fmt.Errorf("the commit is %.80q, but the SHA-256 of the seed is %s", r.Commit, want)
	}
	for seat, salt := range r.Salts {
		if !protocol.ValidSalt(salt) || salt != "" && seat < len(r.Seats) && r.Seats[seat].Bot {
			return "", fmt.Errorf("salts[%d] is %.80q, which that seat cannot have brought", seat, salt)
		}
	}
	if r.undos() > maxUndos {
		return "", fmt.Errorf("it has more than the %d takebacks that a match can have", maxUndos)
	}
	play, err := r.replay(game, r.checkedMover(game.AtVersion(r.Rules).Info()), nil)
	if err != nil {
		return "", err
	}
	if !play.Over() {
		return "", fmt.Errorf("the match is not over after its %d moves", len(r.Moves))
	}
	want := r.outcome(play, game)
	err = cmp.Or(
		differ("view", generic(r.View), generic(must(play.View(games.Spectator)))),
		differ("results", generic(r.Results), generic(want.Results)),
		differ("reason", r.Reason, want.Reason),
		differIfStated("ending", r.Ending, want.Ending),
		differIfStated("teams", r.Teams, want.Teams),
		differIfStated("points", r.Points, want.Points),
		differIfStated("ranks", r.Ranks, want.Ranks),
	)
	if err != nil {
		return "", err
	}
	return r.account(game), nil
}

// checkedMover holds the moves that no person chose to those that the game makes. What Think chose cannot be checked.
func (r *Record) checkedMover(game games.Info) mover {
	drawn := make([]int, len(r.Seats))
	return func(play *games.Match, s step) error {
		stated, err := play.Check(s.Seat, s.Move)
		if err != nil || !s.Auto || r.Seats[s.Seat].Bot || game.StandIn && game.Thinks {
			return play.Play(s.Seat, s.Move)
		}
		var want json.RawMessage
		switch {
		case !slices.Contains(play.Turn(), s.Seat):
		case game.StandIn:
			want, drawn[s.Seat], _ = play.Choose(s.Seat, drawn[s.Seat])
		default:
			want, _ = play.Default(s.Seat)
		}
		if !bytes.Equal(stated, want) {
			return fmt.Errorf("it is marked auto, but the move that is made for that seat here is %s", cmp.Or(string(want), "none"))
		}
		return play.Play(s.Seat, s.Move)
	}
}

// Views calls each with what a spectator saw at the start of a record's match, and after every step. It stops at each's first error.
func Views(data []byte, catalog []*games.Game, each func(view json.RawMessage) error) (err error) {
	defer Recover(&err)
	r, game, err := readRecord(data, catalog)
	if err != nil {
		return err
	}
	_, err = r.replay(game, apply, func(play *games.Match) error { return each(must(play.View(games.Spectator))) })
	return err
}

func readRecord(data []byte, catalog []*games.Game) (*Record, *games.Game, error) {
	r := &Record{}
	if err := r.decode(data); err != nil {
		return nil, nil, fmt.Errorf("%w: %w", ErrUnreadable, err)
	}
	game := find(catalog, r.Game)
	if game == nil {
		return nil, nil, fmt.Errorf("%w: the game %.40q is not one that this program has", ErrUnreadable, r.Game)
	}
	if game.AtVersion(r.Rules) == nil {
		return nil, nil, fmt.Errorf("%w: it has version %d of the rules of %s, and this program has version %d",
			ErrUnreadable, r.Rules, r.Game, game.Info().Version)
	}
	return r, game, nil
}

func (r *Record) decode(data []byte) error {
	var head struct{ Format float64 }
	err := json.Unmarshal(data, &head)
	syntax, malformed := errors.AsType[*json.SyntaxError](err)
	switch {
	case strings.TrimSpace(string(data)) == "":
		return errors.New("it is empty")
	case malformed && strings.Contains(err.Error(), "unexpected end"):
		return fmt.Errorf("it is cut off after %d bytes", len(data))
	case malformed:
		return fmt.Errorf("it is not JSON: %w, at byte %d", err, syntax.Offset)
	case err != nil || head.Format < 1:
		return errors.New("it is JSON, but not a match's record: it has no field format that is a number")
	case head.Format > newestRecord:
		return fmt.Errorf("it has format %v, newer than the %d that this program reads", head.Format, newestRecord)
	}
	err = json.Unmarshal(data, r)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("its field %s cannot be a JSON %s", wrong.Field, wrong.Value)
	}
	return err
}

// generic gives a value as encoding/json decodes it, so that spelling and key order don't matter.
func generic(value any) (decoded any) {
	_ = json.Unmarshal(protocol.Encode(value), &decoded)
	return decoded
}

// differIfStated is for what a game may have come to tell since the record was made.
func differIfStated(path string, stated, replayed any) error {
	if reflect.ValueOf(stated).IsZero() {
		return nil
	}
	return differ(path, generic(stated), generic(replayed))
}

// differ names the first place where a record departs from its replay.
func differ(path string, stated, replayed any) error {
	if reflect.DeepEqual(stated, replayed) {
		return nil
	}
	var inner error
	switch want := replayed.(type) {
	case map[string]any:
		if got, ok := stated.(map[string]any); ok {
			for _, key := range slices.Sorted(maps.Keys(want)) {
				inner = cmp.Or(inner, differ(path+"."+key, got[key], want[key]))
			}
		}
	case []any:
		if got, ok := stated.([]any); ok && len(got) == len(want) {
			for i := range want {
				inner = cmp.Or(inner, differ(fmt.Sprintf("%s[%d]", path, i), got[i], want[i]))
			}
		}
	}
	return cmp.Or(inner, fmt.Errorf("%s is %.200s, but the replay gives %.200s", path, protocol.Encode(stated), protocol.Encode(replayed)))
}

// account goes to a terminal, so what the record's writer chose is quoted or cleaned.
func (r *Record) account(game *games.Game) string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s, match %q", game.Info().Title, r.Match)
	for _, name := range slices.Sorted(maps.Keys(r.Options)) {
		fmt.Fprintf(&b, ", %s %v", name, r.Options[name])
	}
	for seat, player := range r.Seats {
		fmt.Fprintf(&b, "\n  Player %d, \"%s\": %s", seat+1, protocol.FitName(player.Name), r.Results[seat])
		if player.Bot {
			b.WriteString(" (the computer)")
		}
	}
	ending := map[string]string{
		played: "was played to the end", resigned: "ended in a resignation", timeout: "ended on time",
		agreed: "was drawn by agreement", abandoned: "was abandoned",
	}
	fmt.Fprintf(&b, "\nIt %s. Moves and forfeits: %d.\n", ending[r.Reason], len(r.Moves))
	fmt.Fprintf(&b, "The record holds: the seed fits the commit %s,\nand replaying it gives the same draws, final view and results.", r.Seed.commit())
	if game.AtVersion(r.Rules).Info().Thinks && slices.ContainsFunc(r.Moves, func(s step) bool { return r.byComputer(s, game) }) {
		b.WriteString("\nThe computer's moves in this game are checked only for being legal.")
	}
	if r.Bank > 0 {
		b.WriteString("\nThe times of the moves are the server's word.")
	}
	b.WriteString("\nThe players' names are not part of what this proves: anyone can change them in a copy.")
	return b.String()
}
