package push

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/documents"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/store/storetest"
	"github.com/parlor/parlor/internal/testbed"
)

func TestEachKindOfNoticeIsPushedOnceToEachBrowser(t *testing.T) {
	onEachStore(t, func(s *scene) {
		phone, laptop := s.subscribe("ada"), s.subscribe("ada")
		s.place.Invited, s.place.From = true, &protocol.Player{Name: "Cy"}
		for i, c := range []struct {
			notice    protocol.Notice
			want, ttl string
		}{
			{protocol.Notice{Type: "invited", Room: "K7QW2M"}, `{"type":"invited","room":"K7QW2M","title":"Cy challenges you","body":"Dice"}`, "86400"},
			{turn("1"), `{"type":"turn","room":"K7QW2M","title":"Dice: it is your turn","body":"Ben"}`, "86400"},
			{protocol.Notice{Type: "starting", Tournament: "K7QW2M"}, `{"type":"starting","tournament":"K7QW2M","title":"Your tournament has started","body":"Club night"}`, "1798"},
		} {
			c.notice.Players = []string{"unsubscribed", "ada"}
			s.tell(c.notice)
			s.tell(c.notice)
			for _, b := range []*testbed.Browser{phone, laptop} {
				s.wantTries(b, i+1)
				same(s.t, "the push", b.Tries()[i].Raw, c.want)
				same(s.t, "its TTL", b.Tries()[i].Header.Get("TTL"), c.ttl)
			}
		}
		testbed.Must(s.t, errors.Join(s.Notify(turn("2", "unsubscribed")), s.Notify(turn("2"))))
		s.wantNoJob()
	})
}

func TestTheLongestNamesFitInAPush(t *testing.T) {
	onEachStore(t, func(s *scene) {
		phone := s.subscribe("ada")
		s.place.Game, s.place.With[0].Name = strings.Repeat("<", 999), strings.Repeat("<", 999)
		s.tell(turn("1", "ada"))
		same(s.t, "the body", phone.Tries()[0].Get("body").Str, strings.Repeat("<", maxText))
	})
}

func TestOnlyTheLatestNoticeOfARoomWaits(t *testing.T) {
	onEachStore(t, func(s *scene) {
		phone, elsewhere := s.subscribe("ada"), turn("1", "ada")
		elsewhere.Room = "ZZZZZZ"
		testbed.Must(s.t, errors.Join(s.Notify(turn("1", "ada")), s.Notify(turn("2", "ada")), s.Notify(elsewhere)))
		s.pass(0)
		s.wantTries(phone, 2)
		same(s.t, "whether two rooms share a topic", phone.Tries()[0].Header.Get("Topic") == phone.Tries()[1].Header.Get("Topic"), false)
	})
}

func TestANoticeThatComesDuringATryIsSentToo(t *testing.T) {
	onEachStore(t, func(s *scene) {
		phone := s.subscribe("ada")
		s.cfg.Admits = func(string, string) bool { return s.Notify(turn("2", "ada")) == nil }
		s.tell(turn("1", "ada"))
		s.pass(0)
		s.wantTries(phone, 2)
		s.wantNoJob()
	})
}

func TestAPushThatNoLongerHoldsIsNotTriedAgain(t *testing.T) {
	for name, change := range map[string]func(*scene){
		"the player has moved":    func(s *scene) { s.place.YourTurn = false },
		"the room has gone":       func(s *scene) { s.place = protocol.Place{} },
		"the player is banned":    func(s *scene) { s.banned = true },
		"they have unsubscribed":  func(s *scene) { testbed.Must(s.t, s.Unsubscribe("ada", "")) },
		"a day has passed":        func(s *scene) { s.store.now += (24 * time.Hour).Milliseconds() },
		"its origin is withdrawn": func(s *scene) { s.cfg.Services = Services{} },
	} {
		t.Run(name, func(t *testing.T) {
			onEachStore(t, func(s *scene) {
				phone := s.subscribe("ada")
				phone.Answer(http.StatusBadGateway)
				s.tell(turn("1", "ada"))
				change(s)
				s.pass(time.Minute)
				s.wantTries(phone, 1)
				s.wantNoJob()
			})
		})
	}
}

func TestAChallengeThatIsGoneIsNotPushed(t *testing.T) {
	onEachStore(t, func(s *scene) {
		phone := s.subscribe("ada")
		s.tell(protocol.Notice{Type: "invited", Room: "K7QW2M", Players: []string{"ada"}})
		s.wantTries(phone, 0)
		s.wantNoJob()
	})
}

func TestAnOpenPageGetsNoPushUnlessItsSocketProvesDead(t *testing.T) {
	onEachStore(t, func(s *scene) {
		phone := s.subscribe("ada")
		s.place.Attended, s.following = true, true
		s.tell(turn("1", "ada"))
		s.tell(protocol.Notice{Type: "starting", Tournament: "ZZZZZZ", Players: []string{"ada"}})
		s.pass(lookAgainIn)
		s.wantTries(phone, 0)
		s.wantNoJob()

		s.tell(turn("2", "ada"))
		s.place.Attended = false
		s.pass(lookAgainIn)
		s.wantTries(phone, 1)
	})
}

func TestWhatFollowsEachAnswer(t *testing.T) {
	onEachStore(t, func(s *scene) {
		for status, want := range map[int][2]int{ // tries and subscriptions
			201: {1, 1}, 307: {1, 1}, 400: {1, 1}, 403: {1, 1}, 404: {1, 0}, 410: {1, 0}, 408: {2, 1}, 429: {2, 1}, 500: {2, 1},
		} {
			player := http.StatusText(status)
			phone := s.subscribe(player)
			phone.Answer(status)
			s.tell(turn("1", player))
			s.pass(2 * time.Minute)
			same(s.t, "what follows "+player, [2]int{len(phone.Tries()), len(storetest.Got(s.browsers.of(player)))}, want)
		}
	})
}

func TestOnlyTheBrowserThatFailedIsTriedAgainAndEverLessOften(t *testing.T) {
	onEachStore(t, func(s *scene) {
		phone, laptop := s.subscribe("ada"), s.subscribe("ada")
		phone.Answer(http.StatusInternalServerError)
		s.tell(turn("1", "ada"))
		for range 24 * 60 {
			s.pass(time.Minute)
		}
		if tries := len(phone.Tries()); tries < 30 || tries > 42 {
			s.t.Errorf("a day has %d tries", tries)
		}
		s.wantTries(laptop, 1)
		s.wantNoJob()
	})
}

func TestAJobThatRunsEarlyLeavesABusyServiceAlone(t *testing.T) {
	onEachStore(t, func(s *scene) {
		phone := s.subscribe("ada")
		phone.Answer(http.StatusTooManyRequests)
		s.tell(turn("1", "ada"))
		for key := range s.store.jobs {
			s.store.jobs[key] = 1
		}
		s.pass(59 * time.Second)
		s.wantTries(phone, 1)
		s.pass(15 * time.Second)
		s.wantTries(phone, 2)
	})
}

func TestAServiceThatHangsHoldsUpNoOtherAndItsEndpointIsNotLogged(t *testing.T) {
	onEachStore(t, func(s *scene) {
		phone, laptop := s.subscribe("ada"), s.subscribe("ada")
		phone.Answer(testbed.Never)
		testbed.Must(s.t, s.Notify(turn("1", "ada")))
		ctx, stop := context.WithCancel(s.t.Context())
		failure := make(chan error, 1)
		go func() { failure <- storetest.ErrorOf(s.try(ctx, documents.Alias("ada")+"/K7QW2M/")) }()
		phone.Await(testbed.Never, 1)
		laptop.Await(http.StatusCreated, 1)
		stop()
		if err := <-failure; err == nil || strings.Contains(err.Error(), strings.TrimPrefix(phone.Endpoint, s.service.URL)) {
			s.t.Errorf("the try ends with %v", err)
		}
	})
}

func TestARoomThatCannotBeReadIsAskedAgain(t *testing.T) {
	onEachStore(t, func(s *scene) {
		phone := s.subscribe("ada")
		s.placeErr = store.ErrUnavailable
		s.tell(turn("1", "ada"))
		s.wantTries(phone, 0)
		s.placeErr = nil
		s.pass(2 * time.Second)
		s.wantTries(phone, 1)
	})
}

func TestANoticeThatIsRepeatedAfterACrashIsScheduled(t *testing.T) {
	onEachStore(t, func(s *scene) {
		phone, tries := s.subscribe("ada"), 0
		storetest.CrashAtEachStep(s.t, s.store, func(step int, doomed store.Store) error {
			n := turn(strings.Repeat("1", step), "ada")
			err := s.node(doomed).Notify(n)
			s.tell(n)
			tries++
			s.wantTries(phone, tries)
			return err
		})
	})
}
