package tournaments

import (
	"cmp"
	"errors"
	"slices"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/tournaments/formats"
)

// The seconds for which a room waits for its players.
const minWait, usualWait, maxWait = 5, 60, 600

// plan checks what an organize asks for, apart from the game's part of it.
func plan(asked *protocol.Organize, agreed protocol.Terms) (*tournament, error) {
	t := &tournament{Terms: terms(agreed), Format: asked.Format, Phase: open}
	var named bool
	t.Name, named = protocol.ParseTitle(asked.Name)
	t.Terms.Wait = *cmp.Or(asked.Wait, new(usualWait))
	if asked.Rounds != nil {
		t.Asked = *asked.Rounds
	}
	switch _, known := formats.ByName[t.Format]; {
	case !named:
		return nil, protocol.BadOptions.Errorf("a tournament needs a name of 1 to %d characters", protocol.MaxTitle)
	case !known:
		return nil, protocol.BadOptions.Englishf("the format must be knockout, swiss or round_robin")
	case t.Terms.Wait < minWait || t.Terms.Wait > maxWait:
		return nil, protocol.BadOptions.Errorf("the wait must be from %d to %d seconds", minWait, maxWait)
	case asked.Rounds != nil && t.Asked < 1:
		return nil, protocol.BadOptions.Errorf("there must be at least one round")
	}
	return t, nil
}

// Organize makes a tournament, and gives its code. It asks allow only about one that could be made.
func (all *Tournaments) Organize(host string, asked *protocol.Organize, agreed protocol.Terms, allow func() error) (code string, err error) {
	t, err := plan(asked, agreed)
	if err == nil {
		err = allow()
	}
	if err != nil {
		return "", err
	}
	t.Host, t.Created = host, all.cfg.Store.Now()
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

// Enter adds a player, who is seeded by this rating.
func (all *Tournaments) Enter(code string, player protocol.Player, ratingAt func(game string) (float64, error)) error {
	var t tournament
	err := all.use(code, func(d *director) error {
		err := d.catchUp()
		t = d.state
		return err
	})
	if err != nil {
		return err
	}
	rating, err := ratingAt(t.Terms.Game)
	if err != nil {
		return err
	}
	if t.Phase == open {
		if err := all.note(player.ID, &t, plays); err != nil {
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
	err = all.use(code, func(d *director) error {
		d.journal.ReadAgain() // so that the host's ok, on any node, holds here
		if err := d.catchUp(); err != nil {
			return err
		}
		if at := d.state.find(player); at >= 0 {
			name = d.state.Entrants[at].Name
		}
		removed = slices.Contains(d.state.Barred, player)
		return nil
	})
	if errors.Is(err, errNotFound) { // a room may outlast its tournament
		return "", false, nil
	}
	return name, removed, err
}

// Begin pairs the first round.
func (all *Tournaments) Begin(code, asker string) error {
	return all.change(code, func(t *tournament) (*event, error) { return t.begin(asker) })
}

func (all *Tournaments) change(code string, decide func(*tournament) (*event, error)) error {
	return all.use(code, func(d *director) error { return d.change(decide) })
}

// Exists is false too if the store cannot say.
func (all *Tournaments) Exists(code string) bool { return all.use(code, (*director).catchUp) == nil }

// View gives all of a tournament. The caller must not change it.
func (all *Tournaments) View(code string) (view *View, err error) {
	err = all.use(code, func(d *director) error {
		d.journal.ReadAgain() // so that whoever has had an ok, on any node, sees its effect
		err := d.catchUp()
		if err == nil {
			view = d.show().view
		}
		return err
	})
	return view, err
}
