package rooms

import (
	"errors"
	"time"

	"github.com/parlor/parlor/internal/actor"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/reports"
)

// Evidence gives what the room knows for a report by this visit's player about another. It waits for the room, which changes in no way.
func (v *Visit) Evidence(about string) (evidence reports.Evidence, err error) {
	if v == nil {
		return evidence, errNotInRoom
	}
	by, r := v.guest.Player(), v.room
	testify := func() (err error) {
		evidence, err = r.testify(v, by, about)
		return err
	}
	for done := make(chan error, 1); ; time.Sleep(actor.RetryEvery) {
		r.shell.Post(actor.Task{Do: testify, Done: func(err error) { done <- err }, CanWait: true}) // so behind the lines that other nodes have sent
		switch err := <-done; {
		case err == nil:
			return evidence, nil
		case errors.Is(err, actor.ErrGone):
			return reports.Evidence{}, errNotInRoom
		case !errors.Is(err, errUndecided):
			return reports.Evidence{}, err
		}
	}
}

// testify gives errUndecided while a room that has just been loaded waits for what another node's witness knows.
func (r *room) testify(v *Visit, by protocol.Player, about string) (reports.Evidence, error) {
	if err := r.Advance(); err != nil {
		return reports.Evidence{}, err
	}
	switch {
	case !v.inside:
		return reports.Evidence{}, errNotInRoom
	case time.Since(r.witnessAsked) < inquiryWithin:
		return reports.Evidence{}, errUndecided
	}
	return r.witness.Testify(&r.table, r.code, by, about, r.journal.Now())
}

func (r *room) hearWitness(other *reports.Witness) {
	r.witness.Learn(other)
	r.witnessAsked = time.Time{}
}
