package rooms

import (
	"slices"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/table"
)

// promptly is how soon after its end a match is filed, unless something has gone wrong or its room is loaded again.
const promptly = 5 * time.Second

// summary is a match in a history of the first release. It must gain no field: Redis would list a match twice if two versions filed it differently.
type summary struct {
	Match   string         `json:"match"`
	Game    string         `json:"game"`
	Options games.Options  `json:"options"`
	Ended   int64          `json:"ended"`
	Seats   []table.Player `json:"seats"`
	Results []games.Result `json:"results"`
	Reason  string         `json:"reason"`
}

func (r *room) unfiled() bool { return r.table.Ended() != "" && r.table.Ended() != r.filed }

// file puts a match that has ended in the archive. Until that works, it stays due.
func (r *room) file() error {
	if !r.unfiled() {
		return nil
	}
	f := filing(&r.table)
	f.Late = r.journal.Now()-f.Ended > promptly.Milliseconds() || r.table.Deserted()
	err := r.house.cfg.File(f)
	if err == nil { // whoever hears of the end can fetch the record
		err = r.announce(r.table.MatchEnded)
	}
	if err != nil {
		if commit, soon := r.table.Commit(), r.journal.Now()+remindAgain.Milliseconds(); !r.reminded(commit, soon) {
			r.remind(commit, soon)
		}
		return err
	}
	r.filed = r.table.Ended()
	r.forgetReminder()
	if r.journal.Wrote() {
		r.tellOutcome()
	}
	return nil
}

// filing is what the archive keeps of a finished match. Every node makes the same one.
func filing(t *table.Table) store.Filing {
	r := t.Record()
	f := store.Filing{Match: r.Match, Game: r.Game, Ended: r.Ended, Record: protocol.Encode(r), Rated: r.Rated}
	if !t.Public || t.Unlisted {
		return f
	}
	f.Summary = protocol.Encode(summary{r.Match, r.Game, r.Options, r.Ended, r.Seats, r.Results, r.Reason})
	// A quick match's room can be handed to a friend or the computer, and then it no longer counts.
	counts := !slices.ContainsFunc(r.Seats, func(p table.Player) bool { return p.Bot || !slices.Contains(t.Paired, p.ID) })
	for seat, player := range r.Seats {
		if !player.Bot {
			f.Listed = append(f.Listed, player.ID)
		}
		if counts {
			f.Counted = append(f.Counted, standing(player, r.Results[seat]))
		}
	}
	return f
}

func standing(player table.Player, result games.Result) store.Standing {
	s := store.Standing{Player: store.Player{ID: player.ID, Name: player.Name}}
	switch result {
	case games.Won:
		s.Won = 1
	case games.Lost:
		s.Lost = 1
	default:
		s.Draw = 1
	}
	return s
}
