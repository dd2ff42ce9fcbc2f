package table

import (
	"slices"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/record"
)

// offer is where one kind of offer stands.
type offer struct {
	// Agreed has the seats that agree, and first the seat that asked.
	Agreed []int `json:"agreed,omitempty"`
	// Declined has the seats that may not ask until they have moved again.
	Declined []int `json:"declined,omitempty"`
}

// endedOffer is an offer that came to nothing. Seat made the offer.
type endedOffer struct {
	Kind games.Offer `json:"kind"`
	Seat int         `json:"seat"`
	How  string      `json:"how"`
}

// The ways in which an offer comes to nothing.
const (
	offerDeclined  = "declined"
	offerWithdrawn = "withdrawn"
	offerLapsed    = "lapsed"
)

// Offer opens or accepts an offer, or with on false declines or withdraws it.
func (t *Table) Offer(seat, n int, kind games.Offer, on bool) (*Event, error) {
	info := t.game.Info()
	if t.Match != nil {
		info = t.rules()
	}
	if !slices.Contains(info.Offers, kind) {
		return nil, protocol.BadRequest.Englishf("%s has no offer of the kind %.20q", t.Game, kind)
	}
	if kind == games.OfferUndo && t.allowsNoUndo() {
		return nil, protocol.BadRequest.Errorf("no move can be taken back in a rated match or a tournament")
	}
	if err := t.checkCount(seat, n); err != nil {
		return nil, err
	}
	if err := t.checkInMatch(seat); err != nil {
		return nil, err
	}
	o := t.Offers[kind]
	switch {
	case !on && len(o.Agreed) == 0, on && slices.Contains(o.Agreed, seat):
		return nil, nil
	case !on:
		return &Event{Op: opDecline, Seat: seat, Kind: kind}, nil
	case len(o.Agreed) > 0: // to accept needs no more checks
	case slices.Contains(o.Declined, seat):
		return nil, protocol.RateLimited.Errorf("you can ask for that again after your next move")
	case kind == games.OfferUndo && !t.play.CanUndo(seat):
		return nil, protocol.BadRequest.Errorf("you have no move to take back")
	case kind == games.OfferUndo && t.Match.Undos() >= record.MaxUndos:
		return nil, protocol.RateLimited.Errorf("a match can have %d takebacks at most", record.MaxUndos)
	}
	return &Event{Op: opOffer, Seat: seat, Kind: kind}, nil
}

func (t *Table) allowsNoUndo() bool { return t.arranged() || t.Match != nil && t.Match.Rated }

// canUndo reports whether a seat has a move that it may ask to take back.
func (t *Table) canUndo(seat int) bool {
	return t.play.CanUndo(seat) && !t.allowsNoUndo() && t.Match.Undos() < record.MaxUndos
}

func (t *Table) agree(seat int, kind games.Offer) {
	if t.Offers == nil {
		t.Offers = map[games.Offer]offer{}
	}
	o := t.Offers[kind]
	t.Offers[kind] = offer{append(o.Agreed, seat), o.Declined}
	t.LastOffer = nil
	for other, s := range t.Seats {
		if kind == games.OfferDraw && s.bot() && t.play.CanForfeit(other) {
			t.decline(other, kind)
		}
	}
}

func (t *Table) decline(seat int, kind games.Offer) {
	o := t.Offers[kind]
	if len(o.Agreed) == 0 {
		return
	}
	how := offerDeclined
	if seat == o.Agreed[0] {
		how = offerWithdrawn
	}
	t.endOffer(kind, how)
	t.Offers[kind] = offer{Declined: append(o.Declined, o.Agreed...)}
}

// endOffer closes an offer, if that kind is open, and notes how the offer ended.
func (t *Table) endOffer(kind games.Offer, how string) {
	o := t.Offers[kind]
	if len(o.Agreed) > 0 {
		t.LastOffer = &endedOffer{kind, o.Agreed[0], how}
		t.Offers[kind] = offer{Declined: o.Declined}
	}
}

// expireOffers drops the offers that a seat's move has overtaken, and lets that seat ask again.
func (t *Table) expireOffers(mover int) {
	if t.LastOffer != nil && t.LastOffer.Seat == mover {
		t.LastOffer = nil
	}
	t.endOffer(games.OfferUndo, offerLapsed)
	if !slices.Contains(t.Offers[games.OfferDraw].Agreed, mover) {
		t.endOffer(games.OfferDraw, offerLapsed)
	}
	for kind, o := range t.Offers {
		o.Declined = slices.DeleteFunc(o.Declined, func(seat int) bool { return seat == mover })
		t.Offers[kind] = o
	}
}

// agreedByAll gives the seat that asked, if every person still in the match agrees.
func (t *Table) agreedByAll(kind games.Offer) (asker int, all bool) {
	agreed := t.Offers[kind].Agreed
	if len(agreed) == 0 {
		return 0, false
	}
	for seat := range t.Seats {
		if t.inMatch(seat) && !slices.Contains(agreed, seat) {
			return 0, false
		}
	}
	return agreed[0], true
}

func (t *Table) takeBack(asker int, at int64) error {
	t.endOffer(games.OfferDraw, offerLapsed)
	for kind, o := range t.Offers {
		t.Offers[kind] = offer{Declined: o.Declined}
	}
	raiseCounts(t.Seats, t.Seats)
	if t.Bank > 0 && !t.earlierRules {
		_, standing := t.Match.BeforeUndo(asker)
		t.restoreBanks(standing)
		t.restartAll(at)
	}
	return t.addSteps(at, nil, record.Step{Seat: asker, Undo: true})
}
