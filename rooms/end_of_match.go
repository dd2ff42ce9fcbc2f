package rooms

import (
	"time"

	"github.com/parlor/parlor/internal/features"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/table"
)

// ends tells the rest of the server of the ends of a room's matches, of its turns of days and of its challenge.
// If the node dies first, the room's reminder has it loaded, which tells of them again.
type ends struct {
	// Set once.
	cfg  *Config
	room string

	told          string // the last match that the features are known to have been told of
	announced     string // the last turn known to be announced
	notified      string // the last notice known to be stored
	recordChecked bool   // a running match is known to have no record
}

// doubt forgets what is known to be stored.
func (e *ends) doubt() { e.told, e.announced, e.notified, e.recordChecked = "", "", "", false }

func (e *ends) untold(t *table.Table) bool { return t.Ended() != "" && t.Ended() != e.told }

// tell has every feature do what follows a match that has ended.
func (e *ends) tell(t *table.Table) error {
	if !e.untold(t) {
		return nil
	}
	record := t.Record()
	if e.cfg.Store.Now()-record.Ended > features.RepeatWithin.Milliseconds() {
		stored, err := e.cfg.Record(record.Match)
		if err != nil {
			return err
		}
		if len(stored) > 0 {
			e.told = record.Match
			return nil
		}
	}
	err := e.cfg.Features.MatchEnded(features.Match{
		Record: record, Data: record.Encode(), Room: e.room, Tag: t.Tag, Tournament: t.Tournament,
		Public: t.IsListed(), Counted: t.IsCounted(),
	})
	if err == nil {
		e.told = record.Match
	}
	return err
}

// recordOfRunningMatch gives nil unless the table is playing a match that has a record. It reads only after a load or a gap.
func (e *ends) recordOfRunningMatch(t *table.Table) []byte {
	if e.recordChecked || t.Phase() != table.Playing {
		e.recordChecked = true
		return nil
	}
	stored, err := e.cfg.Record(t.Match.Match)
	if len(stored) == 0 {
		e.recordChecked = err == nil
		return nil
	}
	return stored
}

func (e *ends) turnUnannounced(t *table.Table) bool {
	return e.cfg.OnTurn != nil && t.TurnID() != "" && t.TurnID() != e.announced
}

func (e *ends) announceTurn(t *table.Table) error {
	if !e.turnUnannounced(t) {
		return nil
	}
	event := t.TurnStarted(e.room)
	event.Until = event.Timestamp.Add(lifeOf(t) + time.Hour).UnixMilli()
	err := e.cfg.OnTurn(event)
	if err == nil {
		e.announced = t.TurnID()
	}
	return err
}

func (e *ends) unnotified(t *table.Table) bool {
	return e.cfg.Notify != nil && t.NoticeID() != "" && t.NoticeID() != e.notified
}

// notify gives no error, since no request is worth refusing for a notice. The room stays busy until it is stored.
func (e *ends) notify(t *table.Table) {
	if e.unnotified(t) && e.cfg.Notify(t.Notice(e.room)) == nil {
		e.notified = t.NoticeID()
	}
}

// report is for the one node whose entry ended the match.
func (e *ends) report(t *table.Table, online func(player string) bool) {
	if e.cfg.OnEnd == nil {
		return
	}
	ending := protocol.Ending{Room: e.room, Match: t.Match.Match, Game: t.Game, Reason: t.Match.Reason}
	for player := range t.People {
		if !online(player) {
			ending.Offline = append(ending.Offline, player)
		}
	}
	e.cfg.OnEnd(ending)
}

// MatchEnded implements [features.Feature]. A room has nothing to add to its own match's end.
func (*House) MatchEnded(features.Match) error { return nil }
