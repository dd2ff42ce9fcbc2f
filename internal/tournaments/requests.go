package tournaments

import (
	"cmp"
	"errors"
	"slices"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/tournaments/formats"
)

// Organize makes a tournament, and gives its code. It asks allow only about one that could be made.
func (all *Tournaments) Organize(host string, asked *protocol.Organize, agreed protocol.Terms, allow func() error) (code string, err error) {
	t, err := all.plan(host, asked, agreed, nil)
	if err == nil {
		err = allow()
	}
	if err != nil {
		return "", err
	}
	for err = store.ErrBehind; errors.Is(err, store.ErrBehind); { // as it is if the code is taken
		t.Code = protocol.NewRoomCode()
		err = all.use(t.Code, func(d *director) error {
			if err := d.catchUp(); !errors.Is(err, errNotFound) {
				return cmp.Or(err, store.ErrBehind)
			}
			if err := all.note(host, t, hosts); err != nil {
				return err
			}
			return d.commit(&event{Whole: t})
		})
	}
	return t.Code, err
}

// Amend gives an open tournament a new form, at the host's request. For another game its entrants are seeded again.
func (all *Tournaments) Amend(code, asker string, asked *protocol.Organize, agreed protocol.Terms, rating func(player, game string) (float64, error)) error {
	old, err := all.snapshot(code)
	if err == nil {
		err = old.mayAmend(asker)
	}
	if err != nil {
		return err
	}
	form, err := all.plan(asker, asked, agreed, old)
	if err != nil {
		return err
	}
	ratings := map[string]float64{}
	if agreed.Game != old.Terms.Game {
		for _, player := range old.ids() {
			if ratings[player], err = rating(player, agreed.Game); err != nil {
				return err
			}
		}
	}
	return all.use(code, func(d *director) error {
		err := d.change(func(t *tournament) (*event, error) { return t.amend(asker, form, ratings) })
		d.notesLost = d.notesLost || err == nil // they are dated by the start
		return err
	})
}

// Texts gives the typed texts that an amend can keep, which are none if it changes the game. The caller must not change them.
func (all *Tournaments) Texts(code, asker, game string) (map[string]string, error) {
	t, err := all.snapshot(code)
	if err == nil {
		err = t.mayAmend(asker)
	}
	if err != nil || t.Terms.Game != game {
		return nil, err
	}
	return t.Terms.Texts, nil
}

// snapshot gives a tournament as it is now, without its pairings, for use outside its director.
func (all *Tournaments) snapshot(code string) (t *tournament, err error) {
	err = all.use(code, func(d *director) error {
		err := d.catchUp()
		t = new(d.state)
		t.Entrants, t.Rounds = slices.Clone(t.Entrants), nil
		return err
	})
	return t, err
}

// Enter adds a player, who is seeded by this rating.
func (all *Tournaments) Enter(code string, player protocol.Player, ratingAt func(game string) (float64, error)) error {
	t, err := all.snapshot(code)
	if err != nil {
		return err
	}
	rating, err := ratingAt(t.Terms.Game)
	if err != nil {
		return err
	}
	if t.Phase == open || t.Phase == running && t.format().LateEntry {
		if err := all.note(player.ID, t, plays); err != nil {
			return err
		}
	}
	return all.change(code, func(t *tournament) (*event, error) {
		return t.enter(entrant{ID: player.ID, Name: player.Name, Rating: rating})
	})
}

// Withdraw takes a player out, at their own request or the host's.
func (all *Tournaments) Withdraw(code, asker, player string) error {
	return all.change(code, func(t *tournament) (*event, error) { return t.withdraw(asker, player) })
}

// Pause has an arena pair a player no more, or again.
func (all *Tournaments) Pause(code, player string, on bool) error {
	return all.change(code, func(t *tournament) (*event, error) { return t.pause(player, on) })
}

// Rename changes an entrant's name, at the host's request.
func (all *Tournaments) Rename(code, asker, player, name string) error {
	return all.rename(code, player, func(t *tournament) (*event, error) { return t.rename(asker, player, name) })
}

// RenameEntries gives a player this name in each of the latest tournaments that they have entered.
func (all *Tournaments) RenameEntries(player protocol.Player) error {
	notes, err := all.latestNotes(player.ID)
	for _, note := range notes {
		failure := all.rename(codeIn(note), player.ID, func(t *tournament) (*event, error) {
			if t.find(player.ID) < 0 {
				return nil, nil
			}
			return t.rename(t.Host, player.ID, player.Name)
		})
		if !errors.Is(failure, errNotFound) {
			err = errors.Join(err, failure)
		}
	}
	return err
}

func (all *Tournaments) rename(code, player string, decide func(*tournament) (*event, error)) error {
	return all.use(code, func(d *director) error {
		err := d.change(decide)
		if err == nil && d.state.Phase == running && !slices.Contains(d.rooms.renamed, player) {
			d.rooms.renamed = append(d.rooms.renamed, player)
		}
		return err
	})
}

// Entrant gives the name that a player has in a tournament, which is empty if they have not entered, and whether the host has removed them.
func (all *Tournaments) Entrant(code, player string) (name string, removed bool, err error) {
	err = all.read(code, func(d *director) {
		if at := d.state.find(player); at >= 0 {
			name = d.state.Entrants[at].Name
		}
		removed = slices.Contains(d.state.Barred, player)
	})
	if errors.Is(err, errNotFound) { // a room may outlast its tournament
		return "", false, nil
	}
	return name, removed, err
}

// Begin pairs the first round.
func (all *Tournaments) Begin(code, asker string) error {
	return all.change(code, func(t *tournament) (*event, error) { return t.begin(asker, all.cfg.Store.Now()) })
}

// Finish has a tournament end once the matches under way have, or deletes one that has not begun.
func (all *Tournaments) Finish(code, asker string) error {
	return all.change(code, func(t *tournament) (*event, error) { return t.finish(asker, all.cfg.Store.Now()) })
}

func (all *Tournaments) change(code string, decide func(*tournament) (*event, error)) error {
	return all.use(code, func(d *director) error { return d.change(decide) })
}

// Exists is false too if the store cannot say.
func (all *Tournaments) Exists(code string) bool { return all.use(code, (*director).catchUp) == nil }

// read runs work on the latest state, so that whoever has had an ok, on any node, sees its effect.
func (all *Tournaments) read(code string, work func(*director)) error {
	return all.use(code, func(d *director) error {
		d.journal.ReadAgain()
		err := d.catchUp()
		if err == nil {
			work(d)
		}
		return err
	})
}

// View gives all of a tournament. The caller must not change it.
func (all *Tournaments) View(code string) (*View, error) {
	var view View
	var ids, pages []string
	var latest []pairing
	err := all.read(code, func(d *director) {
		view = *d.show().view
		if t := &d.state; t.isArena() {
			ids, pages, latest = t.ids(), t.pageKeys(), slices.Concat(t.Decided, t.round())
		}
	})
	if err != nil {
		return nil, err
	}
	if view.Format == formats.Arena && view.Phase != open {
		round, err := all.wholeRound(pages, latest)
		if err != nil {
			return nil, err
		}
		view.Rounds = [][]Paired{showRound(round, ids)}
	}
	return &view, nil
}

// Table gives up to limit of the standings, after the first from. Neither may be negative. The caller must not change it.
func (all *Tournaments) Table(code string, from, limit int) (table *Table, err error) {
	err = all.read(code, func(d *director) {
		view := d.show().view
		rest := view.Players[min(from, len(view.Players)):]
		table = &Table{view.Heading, len(view.Players), rest[:min(limit, len(rest))]}
	})
	return table, err
}
