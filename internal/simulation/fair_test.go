package simulation

import (
	"fmt"
	"slices"
)

// What makes a match's result fair: takebacks, stand-ins, aborts and true reasons.

func takeBack(w *world, r *room) {
	for _, p := range playersOf(w, r) {
		if p.sit(r) {
			p.send(request{Type: "offer", Kind: "undo", N: p.sees().You.N})
		}
	}
}

// standIn starts a table at which the host has the computer play for their guest. Either may then run out of time.
func standIn(w *world) {
	people := w.several(2)
	host, guest := people[0], people[1]
	if !host.ask(request{Type: "create", Game: "hearts", Bots: 2, Host: true, Clock: new(3)}).ok() || host.sees() == nil {
		return
	}
	r := w.room(host.sees().Room)
	r.seated[host] = true
	if guest.sit(r) {
		play(w, r, 0)
		host.send(request{Type: "remove", Player: guest.id, Keep: true})
	}
}

func comeBack(w *world, r *room) {
	if p := somePlayer(w, r); p.sit(r) {
		p.send(request{Type: "back"})
	}
}

// abortsCountForNothing also holds each quick match with a bank to being aborted just when a seat never moved.
func abortsCountForNothing(w *world) error {
	for _, m := range w.recorded() {
		aborted := m.record.Get("reason").Str == "aborted"
		allMoved := true
		for seat := range m.record.Get("seats").Array() {
			allMoved = allMoved && len(m.record.Get(fmt.Sprintf("moves.#(seat==%d)#.move", seat)).Array()) > 0
		}
		surelyQuick, perhapsQuick := w.counts(m)
		switch mustAbort := m.record.Get("bank").Exists() && !allMoved && m.record.Get("reason").Str != "agreed"; {
		case aborted && (!perhapsQuick || !mustAbort), !aborted && surelyQuick && mustAbort:
			return fmt.Errorf("the reason is wrong in %s", m.record.Raw)
		case !aborted:
			continue
		case m.record.Get("rated").Bool():
			return fmt.Errorf("%s is aborted and rated", m.id)
		}
		for _, player := range texts(m.record.Get("seats.#.id")) {
			if slices.Contains(texts(w.get("/api/players/"+player+"/matches").Get("matches.#.match")), m.id) {
				return fmt.Errorf("%s is aborted, and in the public history of %s", m.id, player)
			}
		}
	}
	return nil
}

// removalsAreNamed holds the record of a match from which a player was sent out to saying so.
func removalsAreNamed(w *world) error {
	for _, m := range w.recorded() {
		if m.removedFrom && !m.mayBeLost && m.record.Get(`moves.#(forfeit=="resigned")`).Exists() && len(m.players) == 2 {
			return fmt.Errorf("a player was removed from %s", m.record.Raw)
		}
	}
	return nil
}
