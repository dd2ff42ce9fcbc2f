package tournaments

import (
	"cmp"
	"slices"

	"github.com/parlor/parlor/internal/erasure"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/record"
	"github.com/parlor/parlor/internal/tournaments/formats"
)

// Each method here gives the event that something calls for, a refusal, or neither. None changes the tournament.

const (
	maxBarred = 1024
	// maxLeavers is how many of those who left before it began a tournament remembers, so that the host can still bar them.
	maxLeavers = 64
	// A player is withdrawn after maxNoShows, and a knockout's pairing is drawn after maxDraws.
	maxNoShows, maxDraws = 2, 5
)

var errHostsOnly = protocol.Forbidden.Errorf("only the tournament's host can do that")

// enter also brings back a player who has withdrawn or is paused.
func (t *tournament) enter(who entrant) (*event, error) {
	switch at := t.find(who.ID); {
	case slices.Contains(t.Barred, who.ID):
		return nil, protocol.Forbidden.Errorf("the host has removed you from this tournament")
	case at >= 0 && !t.Entrants[at].Withdrawn && t.Phase != finished:
		return t.setPaused(at, false), nil
	case !t.takesEntries():
		return nil, protocol.WrongPhase.Errorf("this tournament has begun; you can watch it")
	case at >= 0:
		back := t.Entrants[at]
		back.Withdrawn, back.NoShows = false, 0
		return &event{Entrants: map[int]entrant{at: back}}, nil
	case t.isFull():
		return nil, protocol.RoomFull.Errorf("this tournament has its %d players; you can watch it", len(t.Entrants))
	}
	return &event{Enters: &who}, nil
}

func (t *tournament) isFull() bool { return len(t.Entrants) >= t.format().MaxPlayers }

func (t *tournament) takesEntries() bool {
	return t.Phase == open || t.Phase == running && t.format().LateEntry && t.pairsMore()
}

// pairsMore is true of a running tournament that has not made its last pairings.
func (t *tournament) pairsMore() bool {
	return !t.Finishing && (t.isArena() || len(t.Rounds) < t.format().Rounds(t.field()))
}

// isAbsent is true of a player who is paired no more because they did not come, and not by their own choice.
func (e *entrant) isAbsent() bool { return e.NoShows >= maxNoShows || e.Paused && e.NoShows > 0 }

func (t *tournament) withdraw(asker, player string) (*event, error) {
	if asker != player && asker != t.Host {
		return nil, errHostsOnly
	}
	e, at := &event{}, t.find(player)
	hasEntered := at >= 0 || slices.Contains(t.Leavers, player)
	if asker != player && hasEntered && t.Phase != finished && !slices.Contains(t.Barred, player) {
		e.Bars = player
		if len(t.Barred) >= maxBarred && t.Phase == open {
			return nil, protocol.Forbidden.Errorf("a tournament can bar %d players at most; begin it, or make another", maxBarred)
		}
	}
	switch {
	case t.Phase == open && at >= 0:
		e.Leaves = player
	case t.Phase == running && at >= 0 && (!t.Entrants[at].Withdrawn || t.Entrants[at].isAbsent()):
		gone := t.Entrants[at]
		gone.Withdrawn, gone.Paused, gone.NoShows = true, false, 0
		e.Entrants = map[int]entrant{at: gone}
	case e.Bars == "" || t.Phase != open && at < 0:
		return nil, nil
	}
	return e, nil
}

func (t *tournament) rename(asker, player, name string) (*event, error) {
	at := t.find(player)
	switch {
	case asker != t.Host:
		return nil, errHostsOnly
	case at < 0 || player == record.Nobody(at).ID:
		return nil, protocol.BadRequest.Englishf("the field player must be the id of someone who has entered this tournament")
	case t.Entrants[at].Name == name:
		return nil, nil
	}
	renamed := t.Entrants[at]
	renamed.Name = name
	// The document of a finished tournament loses the old name as it would an erased one.
	return &event{Entrants: map[int]entrant{at: renamed}, Erases: t.Phase == finished}, nil
}

// erase takes an erased player out, or leaves their results under no name. A bar stays, and so does an entry made since.
func (t *tournament) erase(mark erasure.Mark) *event {
	e, at := &event{Erases: true, DropsHost: t.Host == mark.Player && t.Created <= mark.At}, t.find(mark.Player)
	switch entered := at >= 0 && t.Entrants[at].Entered <= mark.At; {
	case entered && t.Phase == open, at < 0 && slices.Contains(t.Leavers, mark.Player):
		e.Leaves = mark.Player
	case entered:
		nobody, withdrawn := record.Nobody(at), t.Phase == running || t.Entrants[at].Withdrawn
		barred := slices.Contains(t.Barred, mark.Player)
		e.Entrants = map[int]entrant{at: {ID: nobody.ID, Name: nobody.Name, Withdrawn: withdrawn, WasBarred: barred, Run: t.Entrants[at].Run}}
	case !e.DropsHost:
		return nil
	}
	return e
}

// named lists the players whom an erasure could take out.
func (t *tournament) named() []string {
	players := []string{t.Host}
	for _, e := range t.Entrants {
		players = append(players, e.ID)
	}
	return players
}

func (t *tournament) roundIsOver() bool {
	return t.Phase == running && (!t.isArena() || t.Finishing) && !slices.ContainsFunc(t.round(), pairing.undecided)
}

// nextRound has the codes of the round's rooms, so that they are stored before any is made.
func (t *tournament) nextRound() *event {
	next := *t
	next.FairRanks = true
	if t.Finishing {
		next.Phase, next.Finishing = finished, false
		return &event{Whole: &next}
	}
	var round []pairing
	for _, paired := range t.format().Next(t.field()) {
		p := pairing{Players: paired.Players[:], Slot: paired.Slot}
		if paired.Scores == nil {
			p.Room = protocol.NewRoomCode()
		} else {
			p.Scores = paired.Scores[:]
		}
		round = append(round, p)
	}
	if round == nil {
		next.Phase, next.EndedEarly = finished, t.whyNoMoreRounds()
	} else {
		next.Rounds = append(slices.Clip(t.Rounds), round)
	}
	return &event{Whole: &next}
}

// takeNews records which rooms have been made or cannot be, and how some came out. News of any other room, or of one twice, changes nothing.
func (t *tournament) takeNews(made map[string]bool, outcomes map[string]protocol.Outcome) *event {
	e := &event{Entrants: map[int]entrant{}, Pairings: map[int]pairing{}}
	for at, p := range t.round() {
		isMade, tried := made[p.Room]
		switch outcome, over := outcomes[p.Room]; {
		case p.Scores != nil:
		case over:
			e.Pairings[at] = t.score(p, outcome)
			t.countNoShows(e, p, outcome)
		case isMade && !p.Made:
			p.Made = true
			if p.Reason == reasonNoRoom {
				p.Reason = ""
			}
			e.Pairings[at] = p
		case tried && !p.Made && p.Reason != reasonNoRoom:
			p.Reason = reasonNoRoom
			e.Pairings[at] = p
		}
	}
	if len(e.Pairings) == 0 {
		return nil
	}
	return e
}

var scoreOf = map[string]int{"won": formats.Won, "draw": formats.Draw, "lost": formats.Lost}

// score gives a pairing its result, or another room in which to play again.
func (t *tournament) score(p pairing, outcome protocol.Outcome) pairing {
	again := func() pairing {
		p.Room, p.Made = protocol.NewRoomCode(), false
		return p
	}
	drawn := slices.Repeat([]int{formats.Draw}, len(p.Players))
	scores := slices.Clone(drawn)
	p.Reason = t.reasonFor(p, outcome)
	if outcome.Results == nil {
		p.Failures++
		if p.Failures == 1 {
			return again()
		}
	}
	for seat, result := range outcome.Results {
		scores[p.side(seat)] = scoreOf[result]
	}
	if outcome.Match != "" {
		p.Matches = append(slices.Clip(p.Matches), outcome.Match)
	}
	// In a game that both can win, that decides no more than a draw does.
	if t.format().Decisive && scores[0] == scores[1] && scores[0] != formats.Lost {
		p.Draws++
		if p.Draws < maxDraws && !t.Finishing {
			p.Reason = cmp.Or(p.Reason, reasonDraw)
			return again()
		}
		scores, p.Reason = drawn, reasonHigherSeed
	}
	p.Scores, p.Made = scores, true
	p.Void = len(p.Players) > 2 && outcome.Match == "" // or one no-show would give all the others a win
	return p
}

func (t *tournament) countNoShows(e *event, p pairing, outcome protocol.Outcome) {
	for seat, result := range outcome.Results {
		if player := p.Players[p.side(seat)]; outcome.Match == "" && result == "lost" && !t.Entrants[player].Withdrawn {
			absent := t.Entrants[player]
			absent.NoShows++
			absent.Paused = t.isArena()
			absent.Withdrawn = !t.isArena() && absent.NoShows >= maxNoShows
			e.Entrants[player] = absent
		}
	}
}

// arrangement is what an undecided pairing's room must be like.
func (t *tournament) arrangement(p pairing) protocol.Arrangement {
	seats := len(p.Players)
	a := protocol.Arrangement{
		Room: p.Room, Tournament: t.Code, Name: t.Name, Round: len(t.Rounds), Terms: protocol.Terms(t.Terms),
		Players: make([]protocol.Player, seats), Entered: make([]int64, seats), Withdrawn: make([]bool, seats), Removed: make([]bool, seats),
	}
	for seat := range a.Players {
		who := t.Entrants[p.Players[p.side(seat)]]
		a.Players[seat], a.Withdrawn[seat] = protocol.Player{ID: who.ID, Name: who.Name}, who.Withdrawn
		a.Entered[seat] = who.Entered
		a.Removed[seat] = who.Withdrawn && slices.Contains(t.Barred, who.ID)
	}
	return a
}
