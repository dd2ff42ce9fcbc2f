package push

import (
	"errors"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/parlor/parlor/internal/documents"
	"github.com/parlor/parlor/internal/erasure"
	"github.com/parlor/parlor/internal/features"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/store/storetest"
	"github.com/parlor/parlor/internal/testbed"
)

func TestASharedTabletIsOnlyItsLatestPlayers(t *testing.T) {
	onEachStore(t, func(s *scene) {
		tablet := s.subscribe("ada")
		testbed.Must(s.t, s.Subscribe("ben", "", subscriptionOf(tablet), allowAll))
		s.tell(turn("1", "ada"))
		s.wantTries(tablet, 0)

		testbed.Must(s.t, s.Unsubscribe("ada", tablet.Endpoint))
		s.tell(turn("1", "ben"))
		s.wantTries(tablet, 1)
	})
}

func TestOneBrowserTooManyReplacesTheLeastRecent(t *testing.T) {
	onEachStore(t, func(s *scene) {
		first, second, given := s.subscribe("ada"), s.subscribe("ada"), s.subscribe("ada")
		testbed.Must(s.t, s.Subscribe("ben", "", subscriptionOf(given), allowAll))
		for range maxBrowsers - 2 {
			s.subscribe("ada")
		}
		s.wantBrowsers("ada", maxBrowsers)
		refused := errors.New("too many")
		refuse := func() error { return refused }
		same(s.t, "a known browser's error", s.Subscribe("ada", "", subscriptionOf(first), refuse), nil)
		same(s.t, "a new browser's error", s.Subscribe("ada", "", subscriptionOf(s.newBrowser()), refuse), refused)
		s.subscribe("ada")

		s.wantBrowsers("ada", maxBrowsers)
		s.tell(turn("1", "ada"))
		s.wantTries(first, 1)
		s.wantTries(second, 0)
	})
}

// wantNothingOf looks at the store itself.
func (s *scene) wantNothingOf(player string, b *testbed.Browser) {
	s.t.Helper()
	stored := storetest.Got(s.store.Get(listKey(documents.Alias(player)), browser{Subscription: &Subscription{Endpoint: b.Endpoint}}.key()))
	same(s.t, "what is stored", string(stored[0])+string(stored[1]), "")
}

func TestAPlayerDownloadsTheirSubscriptionsAndErasesThem(t *testing.T) {
	onEachStore(t, func(s *scene) {
		all := &features.List{}
		all.Add(s.Pushes)
		download := func() string {
			var file strings.Builder
			testbed.Must(s.t, all.Export(s.t.Context(), "ada", &file))
			return file.String()
		}
		phone := s.subscribe("ada")
		same(s.t, "the download", gjson.Get(download(), "push").Raw, `[{"endpoint":"`+phone.Endpoint+`","at":`+strconv.FormatInt(s.store.now, 10)+`}]`)

		testbed.Must(s.t, s.Notify(turn("1", "ada")))
		mark := erasure.Mark{Player: "ada", At: s.store.now}
		testbed.Must(s.t, all.Erase(s.t.Context(), mark))
		s.pass(time.Second)
		s.wantTries(phone, 0)
		s.wantNothingOf("ada", phone)
		same(s.t, "whether the download has any", gjson.Get(download(), "push").Exists(), false)

		s.subscribe("ada")
		testbed.Must(s.t, all.Erase(s.t.Context(), mark))
		s.wantBrowsers("ada", 1)
	})
}

func TestNoCrashLeavesASubscriptionThatAnErasureMisses(t *testing.T) {
	onEachStore(t, func(s *scene) {
		mark := erasure.Mark{Player: "ada", At: s.store.now}
		storetest.CrashAtEachStep(s.t, s.store, func(_ int, doomed store.Store) error {
			phone, dying := s.newBrowser(), s.node(doomed)
			err := dying.Subscribe("ada", "", subscriptionOf(phone), allowAll)
			if err == nil {
				err = dying.Erase(s.t.Context(), mark)
			}
			testbed.Must(s.t, s.Erase(s.t.Context(), mark))
			s.wantNothingOf("ada", phone)
			return err
		})
	})
}

func TestNodesShareOneKeyAndWriteItBackIfItIsLost(t *testing.T) {
	onEachStore(t, func(s *scene) {
		var first string
		other := s.node(storetest.Overtaken{Store: s.store, By: func() { first = storetest.Got(s.Key()) }})
		same(s.t, "the key of a node that came second", storetest.Got(other.Key()), first)

		testbed.Must(s.t, s.store.Write(store.Batch{Documents: []store.Document{{Key: keyDocument, Overwrite: true}}}))
		same(s.t, "the key after its loss", storetest.Got(s.Key()), first)
		same(s.t, "a new node's key", storetest.Got(s.node(s.store).Key()), first)
	})
}
