package places

import (
	"context"
	"errors"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tidwall/gjson"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
)

// scene has Ada following her places. Each read of the store waits for what the test gives it, and fails for nil.
type scene struct {
	*Tracker
	store.Topics
	t     *testing.T
	ada   *Follower
	reads chan []News
	sent  chan []byte
}

func play(t *testing.T, test func(s *scene)) {
	synctest.Test(t, func(t *testing.T) {
		s := &scene{t: t, reads: make(chan []News), sent: make(chan []byte, 10)}
		s.Tracker = NewTracker(s, func(ctx context.Context, _ string) ([]News, error) {
			select {
			case rooms := <-s.reads:
				if rooms != nil {
					return rooms, nil
				}
			case <-ctx.Done():
			}
			return nil, errors.New("the store is down")
		})
		s.ada = s.Follow("ada", func(message []byte) { s.sent <- message })
		test(s)
		s.Unfollow(s.ada)
		s.Wait()
	})
}

func (*scene) Now() int64 { return 1000 }

func (s *scene) publish(rooms ...News) {
	for _, news := range rooms {
		s.Deliver(Topic, string(protocol.Encode(news)))
	}
	time.Sleep(tellEvery)
}

// wantSent checks a path into each list that has been sent since the last call.
func (s *scene) wantSent(path, want string) {
	s.t.Helper()
	synctest.Wait()
	var lists []string
	for len(s.sent) > 0 {
		lists = append(lists, gjson.GetBytes(<-s.sent, "places."+path).Raw)
	}
	if got := strings.Join(lists, " "); got != want {
		s.t.Fatalf("%s is %s, want %s", path, got, want)
	}
}

func room(code string, seq int64, phase string) News {
	return News{Room: code, Seq: seq, Head: Head{Phase: phase, Seats: []Seat{{ID: "ada"}}}}
}

func TestAPlaceIsTheRoomAsItsPlayerSeesIt(t *testing.T) {
	play(t, func(s *scene) {
		s.reads <- []News{
			{Room: "B", Present: []string{"ada"}, Head: Head{Host: "ada", Deadline: 900, Seats: []Seat{{ID: "lin", ToMove: true}}}},
			{Room: "A", Head: Head{Host: "lin", Deadline: 5000, Seats: []Seat{{ID: "ada", ToMove: true}, {ID: "bot1", Bot: true}}}},
		}
		s.wantSent("#.[room,host,seated,your_turn,clock_ms,attended,with.#.id]", `[["A",false,true,true,4000,false,["bot1"]],["B",true,false,false,1,true,["lin"]]]`)
	})
}

func TestAFlushSendsOneListWithTheLatestOfEachRoom(t *testing.T) {
	play(t, func(s *scene) {
		s.reads <- []News{}
		s.wantSent("#.phase", "[]")
		s.publish(room("A", 1, "waiting"), room("A", 3, "finished"), room("A", 2, "playing"))
		s.wantSent("#.phase", `["finished"]`)
		s.publish(News{Room: "B", Seq: 1, Head: Head{Host: "lin"}})
		s.wantSent("#.phase", "")
		s.publish(News{Room: "A", Seq: 4, Former: []string{"ada"}})
		s.wantSent("#.phase", "[]")
	})
}

func TestASlowReadUndoesNothingThatWasHeardMeanwhile(t *testing.T) {
	play(t, func(s *scene) {
		s.publish(room("A", 2, "playing"), News{Room: "B", Seq: 2, Former: []string{"ada"}})
		s.wantSent("#.phase", "")
		s.reads <- []News{room("A", 1, "waiting"), room("B", 1, "waiting"), room("C", 1, "waiting")}
		s.wantSent("#.[room,phase]", `[["A","playing"],["C","waiting"]]`)
	})
}

func TestPlacesAreReadAgainAfterAGapUntilThatWorks(t *testing.T) {
	play(t, func(s *scene) {
		s.reads <- []News{room("A", 5, "playing")}
		s.wantSent("#.room", `["A"]`)
		s.Missed()
		s.reads <- nil
		time.Sleep(retryEvery)
		s.wantSent("#.room", "")
		s.reads <- []News{room("B", 1, "waiting")}
		s.wantSent("#.room", `["B"]`)
	})
}

func TestOneWhoStopsFollowingGetsNoMore(t *testing.T) {
	play(t, func(s *scene) {
		s.Unfollow(s.ada)
		s.Wait()
		s.ada = nil
		s.publish(room("A", 1, "waiting"))
		s.wantSent("#.room", "")
	})
}

func TestWhoeverHasALargeRoomOpenIsToldOnlyOfItsPhases(t *testing.T) {
	large := func(seq int64, phase string, present ...string) News {
		news := room("A", seq, phase)
		news.Seats, news.Present = append(news.Seats, make([]Seat, LargeTable)...), present
		return news
	}
	play(t, func(s *scene) {
		s.reads <- []News{large(1, "playing", "ada")}
		s.wantSent("0.phase", `"playing"`)
		s.publish(large(2, "playing", "ada"))
		s.wantSent("0.phase", "")
		s.publish(large(3, "finished", "ada"))
		s.wantSent("0.phase", `"finished"`)
		s.publish(large(4, "finished"))
		s.wantSent("0.phase", `"finished"`)
	})
}
