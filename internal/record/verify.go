package record

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/engine"
	"github.com/parlor/parlor/internal/protocol"
)

// Verify replays a record, which is UTF-8 JSON, with one of the games. It gives
// a short account of the match, or the first thing that differs from the replay.
func Verify(data []byte, catalog []*games.Game) (account string, err error) {
	defer engine.Recover(&err)
	r, game, err := readRecord(data, catalog)
	if err != nil {
		return "", err
	}
	if want := r.Seed.Commit(); !strings.EqualFold(r.Commit, want) {
		return "", fmt.Errorf("the commit is %.80q, but the SHA-256 of the seed is %s", r.Commit, want)
	}
	for seat, salt := range r.Salts {
		if !protocol.ValidSalt(salt) || salt != "" && seat < len(r.Seats) && (r.Seats[seat].Bot || r.Seats[seat].Empty) {
			return "", fmt.Errorf("salts[%d] is %.80q, which that seat cannot have brought", seat, salt)
		}
	}
	if r.Format < r.formatOfSetup() {
		return "", fmt.Errorf("a record of format %d cannot be sealed, or have lines, empty seats, a sitting or anything carried", r.Format)
	}
	if r.Undos() > MaxUndos {
		return "", fmt.Errorf("it has more than the %d takebacks that a match can have", MaxUndos)
	}
	match, err := r.replay(game, r.checkedMover(game.AtVersion(r.Rules).Info()), nil)
	if err != nil {
		return "", r.withLikelyCause(err)
	}
	if !match.Over() {
		return "", r.withLikelyCause(fmt.Errorf("the match is not over after its %d moves", len(r.Moves)))
	}
	want := r.OutcomeOf(match)
	if want.Reason == Aborted && (r.Bank == 0 || r.EverySeatMoved()) {
		return "", errors.New("only a match with a bank can be aborted, and only before every seat has moved")
	}
	err = cmp.Or(
		differ("view", generic(r.View), generic(engine.Must(match.View(games.Spectator)))),
		differ("results", generic(r.Results), generic(want.Results)),
		differ("reason", r.Reason, want.Reason),
		differIfStated("ending", r.Ending, want.Ending),
		differIfStated("teams", r.Teams, want.Teams),
		differIfStated("points", r.Points, want.Points),
		differIfStated("ranks", r.Ranks, want.Ranks),
	)
	if err != nil {
		return "", r.withLikelyCause(err)
	}
	return r.account(game), nil
}

// checkedMover holds the moves that no person chose to those that the game makes. What Think chose cannot be checked.
func (r *Record) checkedMover(game engine.Info) Mover {
	drawn := make([]int, len(r.Seats))
	return func(match *engine.Match, s Step) error {
		stated, err := match.Check(s.Seat, s.Move)
		if err != nil || !s.Auto || r.Seats[s.Seat].Bot || game.StandIn && game.Thinks {
			return match.Play(s.Seat, s.Move)
		}
		var want json.RawMessage
		switch {
		case !slices.Contains(match.Turn(), s.Seat):
		case game.StandIn:
			want, drawn[s.Seat], _ = match.Choose(s.Seat, drawn[s.Seat])
		default:
			want, _ = match.Default(s.Seat)
		}
		if !bytes.Equal(stated, want) {
			return fmt.Errorf("it is marked auto, but the move that is made for that seat here is %s", cmp.Or(string(want), "none"))
		}
		return match.Play(s.Seat, s.Move)
	}
}

// account goes to a terminal, so what the record's writer chose is quoted or cleaned.
func (r *Record) account(game *engine.Game) string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s, match %q", game.Info().Title, r.Match)
	for _, name := range slices.Sorted(maps.Keys(r.Options)) {
		switch value := r.Options[name]; {
		case value == "":
		case slices.Contains(linesOptions(game.AtVersion(r.Rules).Info()), name):
			fmt.Fprintf(&b, ", %s of its own", name)
		default:
			fmt.Fprintf(&b, ", %s %v", name, value)
		}
	}
	for seat, player := range r.Seats {
		if player.Empty {
			continue
		}
		fmt.Fprintf(&b, "\n  Player %d, \"%s\": %s", seat+1, protocol.FitName(player.Name), r.Results[seat])
		if player.Bot {
			b.WriteString(" (the computer)")
		}
	}
	ending := map[string]string{
		Played: "was played to the end", Resigned: "ended in a resignation", Timeout: "ended on time",
		Agreed: "was drawn by agreement", Abandoned: "was abandoned", Aborted: "was aborted", Removed: "ended as a player was removed",
	}
	waits := r.count(func(s Step) bool { return s.Elapsed })
	fmt.Fprintf(&b, "\nIt %s. Moves and forfeits: %d.", ending[r.Reason], len(r.Moves)-waits)
	if waits > 0 {
		fmt.Fprintf(&b, " Waits: %d, whose lengths are the server's word.", waits)
	}
	fmt.Fprintf(&b, "\nThe record holds: the seed fits the commit %s,\nand replaying it gives the same draws, final view and results.", r.Seed.Commit())
	if game.AtVersion(r.Rules).Info().Thinks && slices.ContainsFunc(r.Moves, func(s Step) bool { return r.ByComputer(s, game) }) {
		b.WriteString("\nThe computer's moves in this game are checked only for being legal.")
	}
	if r.Bank > 0 {
		b.WriteString("\nThe times of the moves are the server's word.")
	}
	if r.Carried != nil {
		b.WriteString("\nWhat was carried over from the match before is the server's word.")
	}
	if r.Sealed {
		b.WriteString("\nThe match is sealed, and this copy has its secrets: keep it from the players.")
	}
	b.WriteString("\nThe players' names are not part of what this proves: anyone can change them in a copy.")
	return b.String()
}
