package table

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/parlor/parlor/internal/protocol"
)

const casino = `"game":"blackjack","options":{"variant":"casino"},"seats":3`

// hostedBy makes a player the host. The seats are those of p0, p1 and so on, so any other only watches.
func (s *stage) hostedBy(player string) *stage {
	s.t.Helper()
	s.Hosted, s.Host = true, player
	s.store(s.Whole(), nil)
	return s
}

func (s *stage) as(player string) Asker { return Asker{ID: player, Seat: s.SeatOf(player)} }

func (s *stage) pass(d time.Duration) { s.now += d.Milliseconds() }

// gone says that these have been away for this long.
func (s *stage) gone(d time.Duration, keys ...string) Absences {
	a := Absences{Now: s.now, Since: map[string]int64{}}
	for _, key := range keys {
		a.Since[key] = s.now - d.Milliseconds()
	}
	return a
}

func (s *stage) remove(who, whom string, gone Absences) (*Event, error) {
	return s.Remove(s.as(who), whom, false, false, gone)
}

func (s *stage) bar(who, whom string) (*Event, error) {
	return s.Remove(s.as(who), whom, true, false, Absences{})
}

// shows gives a field of a spectator's frame, as JSON.
func (s *stage) shows(path string, scene Scene) string {
	scene.Online = everyone
	return gjson.GetBytes(s.SpectatorFrame(scene), path).Raw
}

// effect is a refusal's code, "change" or "nothing".
func effect(e *Event, err error) string {
	switch {
	case err != nil:
		return string(protocol.Refusal(err).Code)
	case e == nil:
		return "nothing"
	}
	return "change"
}

func TestWhoMayChangeTheSeats(t *testing.T) {
	for _, c := range []struct {
		host, asker string
		hostGone    time.Duration
		want        string
	}{
		{"", "p1", 0, "change"},
		{"", "sam", 0, "not_seated"},
		{"p0", "p0", 0, "change"},
		{"screen", "screen", 0, "change"},
		{"screen", "p1", 0, "forbidden"},
		{"screen", "p1", time.Minute - time.Millisecond, "forbidden"},
		{"screen", "p1", time.Minute, "change"},
		{"screen", "sam", time.Hour, "forbidden"},
	} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			s := newRoom(t, casino)
			s.store(s.OrderSeats(s.as("p0"), protocol.Layout{Order: []string{"p0", "p1", "p2", "bot", ""}}, Absences{}))
			if c.host != "" {
				s.hostedBy(c.host)
			}
			who, gone := s.as(c.asker), s.gone(c.hostGone, s.HostKey())
			same(t, "fill", effect(s.Fill(who, gone)), c.want)
			same(t, "vacate", effect(s.Vacate(who, 3, gone)), c.want)
			same(t, "arrange", effect(s.OrderSeats(who, protocol.Layout{Order: []string{"p2", "p1", "p0"}}, gone)), c.want)
		})
	}
}

func TestAHostWhoIsOnlyOfflineInTheirSeatIsStillInCharge(t *testing.T) {
	s := newRoom(t, casino).hostedBy("p0")
	same(t, "an arrange", effect(s.OrderSeats(s.as("p1"), protocol.Layout{Order: []string{"p2", "p1", "p0"}}, s.gone(time.Hour, "p0"))), "forbidden")
}

func TestTheFirstSeatedPersonOrTheNextToSitFollowsTheHost(t *testing.T) {
	s := newRoom(t, casino).hostedBy("screen")
	same(t, "a spectator's leave", effect(s.Leave(s.as("sam"))), "nothing")
	s.store(s.OrderSeats(s.as("screen"), protocol.Layout{Order: []string{"bot", "p2", "p1", "p0"}}, Absences{}))
	for _, turn := range [][2]string{{"screen", `"p2"`}, {"p1", `"p2"`}, {"p2", `"p0"`}, {"p0", ``}} {
		s.store(s.Leave(s.as(turn[0])))
		same(t, "the host once "+turn[0]+" has left", s.shows("host", Scene{}), turn[1])
	}
	same(t, "a spectator's fill meanwhile", effect(s.Fill(s.as("sam"), Absences{})), "forbidden")
	s.store(s.Sit("", Player{ID: "kim"}, new(3)))
	s.store(s.Sit("", Player{ID: "joe"}, nil))
	same(t, "the host", s.Host, "kim")
}

func TestVacatingTheHostsSeatPassesTheRoomOnUnlessTheyDoItThemselves(t *testing.T) {
	s := newRoom(t, casino).hostedBy("p0")
	gone := s.gone(time.Minute, "p0", s.HostKey())
	s.store(s.Vacate(s.as("p2"), 0, gone))
	same(t, "the host, and who was removed", s.shows("[host,removed]", Scene{}), `["p1",["p0"]]`)
	s.store(s.Vacate(Asker{ID: "p1", Seat: -1}, 1, s.gone(time.Minute, "p1")))
	same(t, "the host and the seats", s.shows("[host,seats.#.id]", Scene{}), `["p1",["p2"]]`)
}

func TestTheHostRemovesAnyoneElseAtAnyTime(t *testing.T) {
	s := newRoom(t, `"game":"dice"`).hostedBy("screen").begin()
	same(t, "removing oneself", effect(s.remove("screen", "screen", Absences{})), "forbidden")
	same(t, "removing one who is not there", effect(s.remove("screen", "kim", Absences{})), "nothing")

	spectator := must(s.Remove(s.as("screen"), "sam", false, true, Absences{}))
	same(t, "who is sent out", spectator.Removes(), "sam")
	s.store(spectator, nil)
	same(t, "whether the match is unlisted for a spectator", s.Unlisted, false)

	s.store(s.remove("screen", "p1", Absences{}))
	same(t, "the end", s.shows("[results,reason,out,seats.1,removed]", Scene{}), `[["won","lost"],"removed",[null,"removed"],null,["p1"]]`)
	same(t, "whether it is unlisted", s.Unlisted, true)
	same(t, "the check of its record", s.verify(), nil)
	same(t, "whether one who is not barred may come back", s.Admits("p1", false), nil)

	s.store(s.Sit("", Player{ID: "p1"}, nil))
	same(t, "whether the next match is unlisted", s.begin().Unlisted, false)
	same(t, "who is still to be told", s.shows("removed", Scene{}), "")
}

func TestOnlyTheHostBarsAndOnlySoMany(t *testing.T) {
	s := newRoom(t, `"game":"dice"`).hostedBy("p0")
	same(t, "a player's bar", effect(s.bar("p1", "kim")), "forbidden")
	s.store(s.bar("p0", "p1"))
	same(t, "barring again", effect(s.bar("p0", "p1")), "nothing")
	for i := 1; i < maxBarred; i++ {
		s.store(s.bar("p0", fmt.Sprint("stranger", i)))
	}
	same(t, "one more", effect(s.bar("p0", "kim")), "forbidden")
	s.store(s.Whole(), nil)
	same(t, "the reload", s.reload(testGames...), nil)
	same(t, "p1's return", effect(nil, s.Admits("p1", false)), "forbidden")
	same(t, "Kim's entry", s.Admits("kim", false), nil)
}

func TestARoomRemembersOnlyTheLatestWhoWereRemoved(t *testing.T) {
	s := newRoom(t, `"game":"dice"`).hostedBy("p0")
	for i := 1; i <= maxRemoved+1; i++ {
		s.store(s.remove("p0", fmt.Sprint("p", i), Absences{}))
		s.store(s.Sit("", Player{ID: fmt.Sprint("p", i+1)}, nil))
	}
	same(t, "how many, and the first", s.begin().shows("[removed.#,removed.0]", Scene{}), fmt.Sprintf(`[%d,"p2"]`, maxRemoved))
}

func TestPlayersRemoveOneWhoHasBeenBothToMoveAndOfflineForAMinute(t *testing.T) {
	const short = time.Minute - time.Second
	for name, c := range map[string]struct {
		clock                     int
		toMove, offline, sinceGap time.Duration
		want, wait                string
	}{
		"with no clock":           {0, time.Minute, time.Minute, time.Hour, "change", "0"},
		"with the longest clock":  {600, time.Minute, time.Minute, time.Hour, "change", "0"},
		"with a longer clock":     {601, time.Minute, time.Minute, time.Hour, "forbidden", ""},
		"not long enough to move": {0, short, time.Hour, time.Hour, "forbidden", "1000"},
		"not long enough offline": {0, time.Hour, short, time.Hour, "forbidden", "1000"},
		"soon after an outage":    {0, time.Hour, time.Hour, short, "forbidden", "1000"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newRoom(t, fmt.Sprint(`"game":"dice","clock":`, c.clock)).begin()
			s.pass(2 * time.Hour)
			s.store(s.move(0, "roll"))
			s.pass(c.toMove)
			gone := s.gone(c.offline, "p1")
			gone.Gap = s.now - c.sinceGap.Milliseconds()
			same(t, "the remove", effect(s.remove("p0", "p1", gone)), c.want)
			same(t, "the wait on show", s.shows("seats.1.removable_ms", Scene{Absences: gone}), c.wait)
			same(t, "the time offline", s.shows("seats.1.offline_ms", Scene{Absences: gone}), fmt.Sprint(c.offline.Milliseconds()))
		})
	}
}

func TestAnyOtherRemoveIsForbidden(t *testing.T) {
	s := newRoom(t, `"game":"dice","clock":0,"public":true`).hostedBy("p0")
	same(t, "between matches", effect(s.remove("p1", "p0", s.gone(time.Hour, "p0"))), "forbidden")
	s.begin().pass(time.Hour)
	gone := s.gone(time.Hour, "p0", "p1")
	same(t, "of one who is online", effect(s.remove("p1", "p0", s.gone(0))), "forbidden")
	same(t, "by a spectator", effect(s.remove("sam", "p0", gone)), "forbidden")
	same(t, "with a bar", effect(s.Remove(s.as("p1"), "p0", true, false, gone)), "forbidden")
	same(t, "of a spectator", effect(s.Remove(s.as("p1"), "sam", false, true, gone)), "forbidden")
	same(t, "of one who is not to move", effect(s.remove("p1", "p1", gone)), "forbidden")
	same(t, "of one who is not there", effect(s.remove("p1", "kim", gone)), "nothing")

	s.store(s.remove("p1", "p0", gone))
	same(t, "the host and the results", s.shows("[host,results]", Scene{}), `["p1",["lost","won"]]`)
	same(t, "whether a match is unlisted for a player's remove", s.Unlisted, false)
}

func TestARemoveThatTwoPlayersSendIsOKForBoth(t *testing.T) {
	s := newRoom(t, `"game":"dice","clock":0`).begin()
	s.pass(time.Minute)
	s.store(s.remove("p1", "p0", s.gone(time.Minute, "p0")))
	same(t, "the second", effect(s.Remove(s.as("p1"), "p0", false, true, Absences{})), "nothing")
}

func TestALockKeepsOutAllButTheHostAndTheSeated(t *testing.T) {
	s := newRoom(t, `"game":"dice"`).hostedBy("screen")
	same(t, "a player's settle", effect(s.ChangeSettings(s.as("p0"), nil, new(true))), "forbidden")
	s.store(s.ChangeSettings(s.as("screen"), nil, new(true)))
	same(t, "locking again", effect(s.ChangeSettings(s.as("screen"), new("on"), new(true))), "nothing")
	s.begin().store(s.ChangeSettings(s.as("screen"), new("off"), nil))
	same(t, "the settings", s.shows("[locked,chat]", Scene{}), `[true,"off"]`)
	for player, want := range map[string]string{"screen": "nothing", "p1": "nothing", "sam": "forbidden"} {
		same(t, player+"'s entry", effect(nil, s.Admits(player, false)), want)
	}
	s.store(s.ChangeSettings(s.as("screen"), new("on"), new(false)))
	same(t, "the settings", s.shows("[locked,chat]", Scene{}), `[]`)
	same(t, "Sam's entry", s.Admits("sam", false), nil)
}

func TestAFrameShowsTheStricterChat(t *testing.T) {
	for _, c := range [][3]string{{"on", "", ``}, {"phrases", "", `"phrases"`}, {"on", "phrases", `"phrases"`}, {"phrases", "off", `"off"`}, {"off", "phrases", `"off"`}} {
		s := newRoom(t, `"game":"dice","chat":"`+c[0]+`"`)
		same(t, "a room's "+c[0]+" under a server's "+c[1], s.shows("chat", Scene{Chat: c[1]}), c[2])
	}
}

func TestAFrameShowsHowEachSeatForfeited(t *testing.T) {
	s := newRoom(t, `"game":"rps"`)
	same(t, "out before a match", s.shows("out", Scene{}), "")
	same(t, "out at the start", s.begin().shows("out", Scene{}), "[null,null]")
	s.store(s.move(0, "rock"))
	s.pass(time.Minute)
	s.store(s.Tick(Service{Now: s.now, Served: s.now}, everyone), nil)
	s.store(s.Whole(), nil)
	same(t, "out after a timeout", s.shows("out", Scene{}), `[null,"timeout"]`)
	same(t, "out in the rematch", s.begin().shows("out", Scene{}), "[null,null]")
}

func TestAStoredEventThatBarsAnImpossibleIDBarsNobody(t *testing.T) {
	s := newRoom(t, `"game":"dice"`).hostedBy("p0")
	s.store(s.bar("p0", strings.Repeat(">", 1022)))
	s.store(s.bar("p0", "kim"))
	same(t, "the bars", fmt.Sprint(s.Barred), "[kim]")
}
