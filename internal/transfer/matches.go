package transfer

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
	"slices"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/archive"
	"github.com/parlor/parlor/internal/documents"
	"github.com/parlor/parlor/internal/erasure"
	"github.com/parlor/parlor/internal/players"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/record"
	"github.com/parlor/parlor/internal/store"
)

// twin is one player's result at the source, in a match that Redis has with another end.
type twin struct {
	match, game string
	result      games.Result
	// marked is true while the source has the mark that the match was counted.
	marked bool
}

func (c *copier) records(page []store.Document) error {
	c.progress.Records += len(page)
	return bring(c, page, func(d store.Document) item {
		return item{"document " + d.Key, digest(d.Data), func(last string) (outcome, error) {
			found, err := c.get(d.Key)
			if err != nil {
				return kept, err
			}
			header, damage := record.ReadHeader(d.Data)
			switch {
			case len(found) == 0 && last != "": // it has been pruned
				return kept, nil
			case len(found) == 0 && damage != nil:
				return c.replace(d, nil)
			case len(found) == 0, bytes.Equal(found, d.Data): // a copy that broke off may have left out the lines
				return written, c.file(header, d.Data, found)
			}
			return c.compare(header, d.Key, found)
		}}
	})
}

// file leaves out the players whom Redis has erased.
func (c *copier) file(header record.Header, data, found []byte) error {
	public, err := archive.IsPublic(c.from.Lines, header)
	if err != nil {
		return err
	}
	marks, err := players.Erasures(c.to, header.People())
	if err != nil {
		return err
	}
	header, data = archive.Honour(header, data, marks)
	batch := archive.Filing(header, data, public)
	batch.Documents[0].Old = found
	return c.to.Write(batch)
}

// compare is for a record that Redis has in another form. Redis's changes only to lose the names that the source has erased.
func (c *copier) compare(source record.Header, key string, found []byte) (outcome, error) {
	header, _ := record.ReadHeader(found) // a damaged one names nobody
	marks, err := players.Erasures(c.from, header.People())
	if err != nil {
		return kept, err
	}
	result := written
	if header.Ended != source.Ended {
		result = kept // and so it is not noted, and every later copy finds it too
		if err := c.noteTwin(source); err != nil {
			return kept, err
		}
	}
	_, data := archive.Honour(header, found, marks)
	if bytes.Equal(data, found) {
		return result, nil
	}
	if err := c.erase(marks...); err != nil {
		return kept, err
	}
	_, err = c.replace(store.Document{Key: key, Data: data}, found)
	return result, err
}

func (c *copier) noteTwin(h record.Header) error {
	marks, err := c.from.Get(players.CountedMark(h.Match).Key)
	if err != nil {
		return err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	for seat, player := range h.Seats {
		if player.Person() && !slices.ContainsFunc(c.twins[player.ID], func(t twin) bool { return t.match == h.Match }) {
			c.twins[player.ID] = append(c.twins[player.ID], twin{h.Match, h.Game, h.Results[seat], len(marks[0]) > 0})
		}
	}
	return nil
}

// profileState is what the ledger has of a profile.
type profileState struct {
	Digest  []byte                   `json:"d"`
	Tallies map[string]players.Tally `json:"t,omitempty"` // by game, less the twins
}

func (c *copier) profiles(page []store.Document) error {
	c.progress.Documents += len(page)
	return bring(c, page, func(d store.Document) item {
		source := players.Summarize(d.Data)
		state := profileState{[]byte(digest(d.Data)), c.talliesOf(source)}
		return item{"document " + d.Key, string(protocol.Encode(state)), func(last string) (outcome, error) {
			var before profileState
			_ = json.Unmarshal([]byte(last), &before) // there is none at the first copy
			found, err := c.get(d.Key)
			if err != nil {
				return kept, err
			}
			own := players.Summarize(found)
			if err := c.erase(laterErasure(source, own)...); err != nil {
				return kept, err
			}
			if digest(found) == string(before.Digest) || bytes.Equal(found, d.Data) || source.Erased > own.Erased {
				return c.replace(d, found)
			}
			return merged, c.addGains(source, before, state)
		}}
	})
}

// laterErasure gives the erasure that only one side has seen, if the other side still says who the player is.
func laterErasure(a, b players.Summary) []erasure.Mark {
	if a.Erased < b.Erased {
		a, b = b, a
	}
	if a.Erased == b.Erased || b.ID == "" {
		return nil
	}
	return []erasure.Mark{{Player: b.ID, At: a.Erased}}
}

func (c *copier) talliesOf(source players.Summary) map[string]players.Tally {
	tallies := map[string]players.Tally{}
	for game, standing := range source.Standings {
		tally := standing.Tally
		for _, t := range c.twins[source.ID] {
			if t.game == game && (t.marked || standing.Lists(t.match)) {
				tally = less(tally, players.TallyOf(t.result))
			}
		}
		tallies[game] = tally
	}
	return tallies
}

// addGains adds to Redis's standings what the player has gained at the source since the last copy.
func (c *copier) addGains(source players.Summary, before, now profileState) error {
	all := players.New(documents.Store{Store: c.to}, nil, nil)
	for game, tally := range now.Tallies {
		gain := players.Standing{ID: source.ID, Name: source.Name, Tally: less(tally, before.Tallies[game])}
		if gain.Tally == (players.Tally{}) {
			continue
		}
		if err := all.AddTally(game, gain, source.Standings[game].At, hex.EncodeToString(now.Digest)); err != nil {
			return err
		}
	}
	return nil
}

func less(a, b players.Tally) players.Tally {
	return players.Tally{Won: max(0, a.Won-b.Won), Lost: max(0, a.Lost-b.Lost), Draw: max(0, a.Draw-b.Draw)}
}
