package tournaments

import (
	"testing"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/testbed"
)

func TestAForfeitSaysWhy(t *testing.T) {
	for _, c := range []struct{ takenOutBy, match, ending, want string }{
		{"", "", "", `"no_show"`},
		{"", "m", "resigned", ""},
		{"a", "", "", `"withdrawn"`},
		{"a", "m", "resigned", `"withdrawn"`},
		{"a", "m", "played", ""}, // the match was over first
		{"host", "", "", `"removed"`},
		{"host", "m", "removed", `"removed"`},
	} {
		s := begun(t, "knockout", "ab")
		if c.takenOutBy != "" {
			s.store(s.withdraw(c.takenOutBy, "a"))
		}
		room := s.room("a")
		same(t, "whether the room is told of a removal", room.Removed[0], c.takenOutBy == "host")
		s.hear(protocol.Outcome{Room: room.Room, Match: c.match, Reason: c.ending, Results: []string{"lost", "won"}})
		s.shows("rounds.0.0.reason", c.want)
		s.tells("b", "you.reason", c.want)
		s.tells("b", "you.last.reason", c.want)
	}
}

func TestAPlayerIsToldWhyTheyWentOutRoundsAgo(t *testing.T) {
	s := begun(t, "knockout", "abcd")
	room := s.room("d").Room
	s.closes("d", "", "lost", "won")
	s.plays("b", "won", "lost")
	s.tells("d", "[round,you.out,you.reason,you.last.[round,room,opponent.name,result,reason]]", `[2,true,[1,"`+room+`","A","lost","no_show"]]`)
}

func TestAPairingSaysWhyItIsPlayedAgain(t *testing.T) {
	s := begun(t, "knockout", "ab")
	s.closes("a", "")
	s.tells("a", "you.reason", `"failed"`)
	for range maxDraws - 1 {
		s.plays("a", "draw", "draw")
		s.tells("a", "you.reason", `"draw"`)
	}
	s.plays("a", "draw", "draw")
	s.shows("[rounds.0.0.reason,ended_early]", `["higher_seed"]`)

	s = begun(t, "knockout", "ab")
	s.plays("a", "draw", "draw")
	s.plays("a", "won", "lost")
	s.shows("rounds.0.0.reason", "")

	s = begun(t, "swiss", "ab")
	s.closes("a", "")
	s.closes("a", "")
	s.shows("rounds.0.0.[results,reason]", `[["draw","draw"],"failed"]`)
}

func TestOnlyTwoNoShowsMakeAPlayerAbsent(t *testing.T) {
	for withdraws, want := range map[bool]string{false: "[true,true]", true: "[true]"} {
		s := begun(t, "swiss", "abcd")
		s.closes("a", "", "lost", "won")
		for s.Phase == running && len(s.Rounds) == 1 {
			undecided := s.round()[0]
			if undecided.Scores != nil {
				undecided = s.round()[1]
			}
			s.plays(s.arrangement(undecided).Players[0].ID, "won", "lost")
		}
		if withdraws {
			s.store(s.withdraw("a", "a"))
		}
		s.closes("a", "", "lost", "won")
		s.tells("a", "you.[withdrawn,absent]", want)
	}
}

func TestATournamentSaysWhyItEndedEarly(t *testing.T) {
	s := begun(t, "knockout", "abcd")
	s.closes("a", "", "lost", "lost")
	s.plays("b", "won", "lost")
	s.shows("[phase,ended_early]", `["finished","too_few_players"]`)

	s = begun(t, "swiss", "abcd")
	stay := s.arrangement(s.round()[0]).Players
	leave := s.arrangement(s.round()[1]).Players
	s.store(s.withdraw("host", leave[0].ID))
	s.store(s.withdraw("host", leave[1].ID))
	s.closes(leave[0].ID, "", "lost", "lost")
	s.plays(stay[0].ID, "won", "lost")
	s.tells(stay[0].ID, "[phase,ended_early]", `["finished","no_pairings"]`)
}

func TestAPairingSaysThatItsRoomCannotBeMadeUntilItIs(t *testing.T) {
	scene(t, func(t *testing.T, n *node) {
		code := n.withTwo()
		n.refusal.Store(new(protocol.UnknownGame.Errorf("no dice")))
		testbed.Must(t, n.Begin(code, "host"))
		n.pass(3)
		same(t, "the pairing", n.field(code, "rounds.0.0.[room,reason]"), `["no_room"]`)
		n.refusal.Store(nil)
		n.pass(70)
		same(t, "the reason", n.field(code, "rounds.0.0.reason"), "")
		same(t, "whether it has a room", n.field(code, "rounds.0.0.room") != "", true)
	})
}
